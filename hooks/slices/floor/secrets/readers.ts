/** What programs do with the files and the text that they are given. */
import { literal, wordFrom } from "../../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { copyOperands } from "../../../kernel/shell/writes.ts";
import { programs } from "../category.ts";

const isPrinter = programs(
  "cat tac nl head tail less more most bat batcat view vi vim nvim nano strings xxd od hexdump hd base64 base32 " +
    "basenc uuencode cut sort uniq rev paste join comm column fold fmt pr expand iconv diff sdiff colordiff delta zcat",
);
const isSearcher = programs("grep egrep fgrep zgrep rg ag ack findstr");
const isFilter = programs("sed gsed awk gawk jq yq");
const isRelay = programs(
  "echo printf tr tee xargs dd envsubst gzip xz zstd bzip2 openssl tar zip pbcopy xclip xsel wl-copy clip",
);
const isSender = programs(
  "curl wget http https xh nc ncat netcat socat telnet ssh ftp sftp mail mailx mutt sendmail dig nslookup",
);

export const SEARCH_VALUED =
  "-e -f -m -g -t -T -A -B -C --include --exclude --exclude-dir --glob --iglob --type --regexp --ignore-file".split(
    " ",
  );

/** A substitution that matches any name, and puts back nothing of what follows its `=`. */
const MASKS_VALUES = /^s(\W)(?:[\^()*+]|\\[()w+]|\[[^\]]{1,40}\]){0,20}=(?:\\?\))?\.[*+]\$?\1[^&]*$/;
/** Text whose only variable is the name of a setting. */
const ONLY_NAME = /^[^$]*\$\{?(k|key|name)\b[^$]*$/;

/** Whether a program prints what it is given, in some form. */
export function passesOn(call: Call): boolean {
  return isPrinter(call) || isSearcher(call) || isFilter(call) || isRelay(call) ||
    /^(git|perl|ruby|)$/.test(call.program);
}

/** Whether a program sends what it is given over the network. */
export function sends(call: Call): boolean {
  return isSender(call) || call.program === "gh" && /^(gist|issue|pr|api|release)$/.test(call.args[0]?.text);
}

/** Whether a call prints no value: only names, a count or a verdict. */
export function hidesValues(call: Call): boolean {
  if (isSearcher(call)) {
    const { has, operands, values } = call.parse(SEARCH_VALUED);
    if (
      has(
        "-q",
        "-c",
        "-l",
        "--quiet",
        "--silent",
        "--count",
        "--files-with-matches",
        "--files",
        "--files-without-match",
      )
    ) return true;
    const pattern = (values("-e")[0] ?? operands[0])?.text ?? "";
    return has("-L") && call.program !== "rg" ||
      has("-o", "--only-matching") && /^\^?(\w|\[(\^#?=#?|[\w-]+)\]|\\w|\\?[*+|()])+(=|\(\?==\))?$/.test(pattern) &&
        /^\^|=\)?$/.test(pattern);
  }
  const texts = call.args.map(({ text }) => text);
  switch (call.program) {
    case "cut":
      return call.option("-d", "--delimiter")?.text === "=" && call.option("-f", "--fields")?.text === "1";
    case "awk":
    case "gawk":
      return call.option("-F")?.text === "=" &&
        texts.some((text) => /print \$1\b/.test(text) && !/\$[02-9N]/.test(text));
    case "sed":
    case "gsed":
      return texts.some((text) => /^-\w*i|^--in-place/.test(text) || MASKS_VALUES.test(text));
    case "diff":
      return call.hasFlag("-q", "--brief");
    default:
      return false;
  }
}

/** The files whose content a call prints or packs. */
export function filesRead(call: Call): Word[] {
  const fed = call.redirects.filter(({ operator }) => operator === "<").map(({ target }) => target);
  // In `while read line; do …; done < file`, the redirect is on every call, and only the variable carries the text.
  const takesInput = !/^(echo|printf)$/.test(call.program) ||
    call.args.some(({ known, text }) => !known && !ONLY_NAME.test(text));
  return [...takesInput ? fed : [], ...filesNamed(call)];
}

function filesNamed(call: Call): Word[] {
  if (isPrinter(call)) return call.operands(["-x", "--exclude", ...call.program === "sort" ? ["-o"] : []]);
  if (isSearcher(call)) {
    const { has, operands, values } = call.parse(SEARCH_VALUED);
    const picked = values("--include", "-g", "--glob", "--iglob").map((word) => ({
      ...word,
      glob: /[*?]/.test(word.text),
    }));
    const paths = operands.slice(has("-e", "-f", "--regexp") ? 0 : 1);
    return [...paths.length > 0 || call.stdin ? paths : [literal(".")], ...picked];
  }
  if (isFilter(call)) {
    const { has, operands } = call.parse(["-e", "-f", "-v", "-F", "--expression"]);
    return operands.slice(has("-e", "-f", "--expression") ? 0 : 1);
  }
  switch (call.program) {
    case "perl":
    case "ruby":
      return call.args.some(({ text }) => /^-\w*i/.test(text)) || !call.hasFlag("-n", "-p")
        ? []
        : call.operands(["-e"]);
    case "dd":
      return call.args.filter(({ text }) => text.startsWith("if=")).map((word) => wordFrom(word, 3));
    case "openssl":
      return call.hasFlag("-pubout", "-out") || call.hasFlag("-noout") && !call.hasFlag("-text")
        ? []
        : call.parse(["-in"]).values("-in");
    case "xargs":
      return call.parse(["-a"]).values("-a");
    case "gzip":
      return call.hasFlag("-c") ? call.operands() : [];
    case "tar":
    case "zip": {
      const { operands, values } = call.parse(["-f", "--file", "-C", "--exclude", "-X"]);
      const packs = call.program === "zip" || /^(-?[a-zA-Z]*c|--create)/.test(call.args[0]?.text);
      const [folder] = values("-C");
      const spared = call.args.findIndex(({ text }) => text === "-x");
      const packed = operands.filter((word) => spared < 0 || call.args.indexOf(word) < spared);
      return !packs ? [] : folder ? packed.map(({ text }) => literal(`${folder.text}/${text}`)) : packed;
    }
    case "git": {
      const [verb, ...rest] = call.operands();
      if (verb?.text === "diff") return call.hasFlag("--no-index") ? rest : [];
      const blobs = /^(show|cat-file)$/.test(verb?.text) ? rest.filter(({ text }) => text.includes(":")) : [];
      return blobs.map(({ text }) => literal(text.slice(text.indexOf(":") + 1)));
    }
    default:
      return [];
  }
}

/** The files that a call sends to another machine. */
export function filesSent(call: Call): Word[] {
  const after = (pattern: RegExp): Word[] =>
    call.args.flatMap((word) => {
      const start = pattern.exec(word.pieces[0])?.[0].length;
      return start ? { ...word, ...literal(word.text.slice(start).replace(/;\w+=.*/, "")), from: word.from } : [];
    });
  const valuesOf = (...names: string[]): Word[] => call.parse(names).values(...names);
  const fed = sends(call) ? call.redirects.filter(({ operator }) => operator === "<").map(({ target }) => target) : [];
  switch (call.program) {
    case "curl":
      return [...fed, ...after(/^([\w-]*=?@|[\w-]+=<)/), ...valuesOf("-T", "--upload-file")];
    case "wget":
      return valuesOf("--post-file", "--body-file");
    case "http":
    case "https":
    case "xh":
      return [...fed, ...after(/^[\w-]*=?@/)];
    case "mail":
    case "mailx":
    case "mutt":
      return [...fed, ...valuesOf("-a", "-A")];
    case "scp":
    case "rsync": {
      const { sources, target } = copyOperands(call);
      return /^[^/]{2,}:/.test(target?.text ?? "") ? sources : [];
    }
    case "aws":
    case "gsutil":
    case "gcloud":
    case "rclone":
    case "s3cmd": {
      const operands = call.operands(["--exclude", "--profile", "--region"]);
      const at = operands.findIndex(({ text }) => /^(cp|mv|put|copy|copyto|sync|rsync)$/.test(text));
      const to = operands.findLastIndex(({ text }) => /^[\w-]{2,}:/.test(text));
      return at < 0 ? [] : operands.slice(at + 1, Math.max(to, 0));
    }
    case "gh":
      return call.is("gh", "gist") || call.is("gh", "release", "upload")
        ? [...fed, ...call.operands()]
        : valuesOf("--body-file", "--input");
    default:
      return fed;
  }
}

/** Whether a call prints a key store's secrets, though it names no file. */
export function exportsKeys(call: Call): boolean {
  const words = call.args.map(({ text }) => text).join(" ");
  return /^gpg2?$/.test(call.program) && /--export-secret-/.test(words) ||
    call.program === "security" && /^(dump-keychain|find-\w+-password\b.* -[wg]\b)/.test(words) ||
    call.program === "aws" && /\bconfigure (get \S*(secret_access_key|session_token)|export-credentials)/.test(words);
}
