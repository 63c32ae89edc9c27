/** Masks secrets. All that is stored or captured passes through here. Every pattern runs in linear time. */
import { MAX_VALUE_DEPTH } from "./limits.ts";
import { isFields } from "./values.ts";

/** Plain letters, so that a masked command or file still parses as it did. */
export const MASK = "REDACTED";

const NAME = String
  .raw`(?:key|token|secret|passw(?:or)?d|passphrase|credential|[_-](?:auth|pwd|pass))s?(?:[_-][\w-]{0,40})?`;
// A value that starts with `$` only names a secret.
const VALUE = String.raw`(?:(?<=")(?!\$)(?:[^"\\\n]|\\[^"\n])+|(?<=')[^'\n]+|(?![$=>:{[(<])[^\s"'\\&;|\x60]+)`;
const QUOTE = String.raw`(?:\\?["'])?`;

/** Known tokens: how they start, and the pattern of the rest. */
const SHAPES: readonly (readonly [prefixes: string, rest: string])[] = [
  ["sk- sk_ rk- rk_", String.raw`[\w-]{16,}`],
  ["ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ npm_ hf_ whsec_ dop_v1_ shpat_ sbp_ sb_secret_", String.raw`\w{16,}`],
  ["xox", String.raw`[a-z]-[\w-]{10,}`],
  ["xapp- glpat- pypi-", String.raw`[\w-]{10,}`],
  ["AKIA ASIA", "[A-Z0-9]{16}"],
  ["AIza ya29. SG.", String.raw`[\w.-]{30,}`],
  ["eyJ", String.raw`[\w-]{5,}\.[\w-]{5,}\.[\w-]*`],
];

const NAME_WORDS = ["key", "token", "secret", "pass", "credential", "auth", "pwd"];

/**
 * Each kind of secret: words in lower case of which it holds one, and its pattern, whose group 1 stays. Most texts
 * have none of the words, so most hooks compile no pattern.
 */
const KINDS: readonly (readonly [hints: readonly string[], pattern: string, flags: string])[] = [
  [["-----begin"], String.raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)[^]*?(?=-----END |$)`, "g"],
  [["://"], String.raw`(://[^\s:@/]{0,256}:)(?!\$)[^\s/]{1,512}(?=@)`, "g"],
  [["://"], String.raw`(https?://)\w{20,512}(?=@)`, "g"],
  [["hooks.slack", "webhooks"], String.raw`(hooks\.slack\.com/services/|discord\.com/api/webhooks/)[\w/-]+`, "g"],
  [
    ["authorization", "cookie"],
    String
      .raw`((?:authorization|cookie)${QUOTE} ?[:=] ?${QUOTE}(?:(?:bearer|basic|token) +|(?!bearer |basic |token )))` +
    String.raw`(?![$ ])[^\n"'\\]+`,
    "gi",
  ],
  [["bearer"], String.raw`(\bbearer +)[\w.~+/=-]{12,}`, "gi"],
  [NAME_WORDS, String.raw`(${NAME}${QUOTE} {0,9}[=:] {0,9}${QUOTE})${VALUE}`, "gi"],
  [
    NAME_WORDS,
    String.raw`((?<![\w-])-[\w-]{0,40}?${NAME} +${QUOTE})(?!-)${VALUE}`,
    "gi",
  ],
  [
    ["key ", "token ", "secret ", "password "],
    String.raw`((?:key|token|secret|password) (?:is )?${QUOTE})(?=[^\s"']{0,99}\d)[^\s"']{7,}`,
    "gi",
  ],
  [[" -u", " --user"], String.raw`( (?:-u|--user)[ =]?${QUOTE}[^\s:"']{1,99}:)(?!\$|\d+\s)[^\s"']+`, "g"],
  [
    ["mysql", "maria", "mongo", "sshpass", "login", "redis-cli"],
    String
      .raw`((?:(?:mysql|mariadb)\w{0,9}\b[^\n;|&]{0,200}? -p|(?:mongo\w{0,9}|sshpass|login)\b[^\n;|&]{0,200}? -p ?|` +
    String.raw`redis-cli\b[^\n;|&]{0,200}? -a )${QUOTE})${VALUE}`,
    "g",
  ],
  [
    SHAPES.flatMap(([prefixes]) => prefixes.toLowerCase().split(" ")),
    String.raw`(^|[^\w-]|\\n)(?:${SHAPES.map(shapePattern).join("|")})`,
    "g",
  ],
];

function shapePattern([prefixes, rest]: readonly [string, string]): string {
  return `(?:${prefixes.replaceAll(".", "\\.").replaceAll(" ", "|")})${rest}`;
}

function holdsAny(lowerCase: string, words: readonly string[]): boolean {
  return words.some((word) => lowerCase.includes(word));
}

const compiled: RegExp[] = [];

/** The text with each secret replaced by `MASK`. */
export function redact(text: string): string {
  if (text.length < 6) return text;
  const lowerCase = text.toLowerCase();
  KINDS.forEach(([hints, pattern, flags], i) => {
    if (holdsAny(lowerCase, hints)) text = text.replace(compiled[i] ??= new RegExp(pattern, flags), `$1${MASK}`);
  });
  return text;
}

const SECRET_FIELD =
  /^[\w.-]*(?:(?:api|access|secret|private|anon|service)[_-]?key|token|secret|passw(?:or)?d|credentials?|authorization)$/i;

function isSecretField(field: string): boolean {
  return field.length < 80 && holdsAny(field.toLowerCase(), NAME_WORDS) && SECRET_FIELD.test(field);
}

/** A copy of a JSON value with each string redacted, and masked whole under a field that is named like a secret. */
export function redactValue<T>(value: T): T {
  return mapStrings(
    value,
    (text, field) => text && isSecretField(field) ? MASK : redact(text),
  );
}

/** A copy of a JSON value with each string changed, given the name of the field that holds it. */
export function mapStrings<T>(value: T, change: (text: string, field: string) => string): T {
  const copy = (value: unknown, field: string, depth: number): unknown => {
    if (typeof value === "string") return change(value, field);
    if (typeof value !== "object" || value === null) return value;
    if (depth >= MAX_VALUE_DEPTH) return null;
    if (!isFields(value)) return (value as unknown[]).map((item) => copy(item, field, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, copy(item, name, depth + 1)]));
  };
  return copy(value, "", 0) as T;
}
