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

const SHAPES = [
  String.raw`(?:sk|rk)[-_][\w-]{16,}`,
  String.raw`(?:gh[pousr]|github_pat|npm|hf|whsec|dop_v1|shpat|sbp|sb_secret)_\w{16,}`,
  String.raw`(?:xox[a-z]|xapp|glpat|pypi)-[\w-]{10,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}`,
  String.raw`(?:AIza|ya29\.|SG\.)[\w.-]{30,}`,
  String.raw`eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*`,
];

/** Each kind of secret: a cheap hint that spares most texts the pattern, and the pattern, whose group 1 stays. */
const KINDS: readonly (readonly [hint: RegExp, pattern: string, flags: string])[] = [
  [/-----BEGIN/, String.raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)[^]*?(?=-----END |$)`, "g"],
  [/:\/\//, String.raw`(://[^\s:@/]{0,256}:)(?!\$)[^\s/]{1,512}(?=@)`, "g"],
  [/:\/\//, String.raw`(https?://)\w{20,512}(?=@)`, "g"],
  [/hooks/, String.raw`(hooks\.slack\.com/services/|discord\.com/api/webhooks/)[\w/-]+`, "g"],
  [
    /authorization|cookie/i,
    String
      .raw`((?:authorization|cookie)${QUOTE} ?[:=] ?${QUOTE}(?:(?:bearer|basic|token) +|(?!bearer |basic |token )))` +
    String.raw`(?![$ ])[^\n"'\\]+`,
    "gi",
  ],
  [/bearer/i, String.raw`(\bbearer +)[\w.~+/=-]{12,}`, "gi"],
  [/key|token|secret|pass|credential|auth|pwd/i, String.raw`(${NAME}${QUOTE} {0,9}[=:] {0,9}${QUOTE})${VALUE}`, "gi"],
  [
    /-[\w-]{0,40}(?:key|token|secret|pass|credential|auth|pwd)/i,
    String.raw`((?<![\w-])-[\w-]{0,40}?${NAME} +${QUOTE})(?!-)${VALUE}`,
    "gi",
  ],
  [
    /(?:key|token|secret|password) /i,
    String.raw`((?:key|token|secret|password) (?:is )?${QUOTE})(?=[^\s"']{0,99}\d)[^\s"']{7,}`,
    "gi",
  ],
  [/ -(?:u|-user)/, String.raw`( (?:-u|--user)[ =]?${QUOTE}[^\s:"']{1,99}:)(?!\$|\d+\s)[^\s"']+`, "g"],
  [
    /mysql|maria|mongo|sshpass|login|redis-cli/,
    String
      .raw`((?:(?:mysql|mariadb)\w{0,9}\b[^\n;|&]{0,200}? -p|(?:mongo\w{0,9}|sshpass|login)\b[^\n;|&]{0,200}? -p ?|` +
    String.raw`redis-cli\b[^\n;|&]{0,200}? -a )${QUOTE})${VALUE}`,
    "g",
  ],
  [/[\w.-]{14}/, String.raw`(^|[^\w-]|\\n)(?:${SHAPES.join("|")})`, "g"],
];

const compiled: RegExp[] = [];

/** The text with each secret replaced by `MASK`. */
export function redact(text: string): string {
  if (text.length < 6) return text;
  KINDS.forEach(([hint, pattern, flags], i) => {
    if (hint.test(text)) text = text.replace(compiled[i] ??= new RegExp(pattern, flags), `$1${MASK}`);
  });
  return text;
}

const SECRET_FIELD =
  /^[\w.-]*(?:(?:api|access|secret|private|anon|service)[_-]?key|token|secret|passw(?:or)?d|credentials?|authorization)$/i;

/** A copy of a JSON value with each string redacted, and masked whole under a field that is named like a secret. */
export function redactValue<T>(value: T): T {
  return mapStrings(
    value,
    (text, field) => text && field.length < 80 && SECRET_FIELD.test(field) ? MASK : redact(text),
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
