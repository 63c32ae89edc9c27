import { basename } from "pathe";
import { literal, wordFrom } from "./arguments.ts";
import type { Call, Word, Write } from "./script.ts";
import { wildcardSource } from "./wildcard.ts";

/** Programs that delete their operands. */
const DELETERS = /^(g?rm|unlink|shred|srm|rimraf|del-cli)$/;
const NO_FILE = /^\/dev\/(null|stdout|stderr|tty|fd\/\d+)$/;
const COPY_VALUED = "-t -S -m -o -g --target-directory --suffix --mode --owner --group".split(" ");
const RSYNC_VALUED =
  "-e -f -T --rsh --exclude --include --filter --exclude-from --include-from --files-from --backup-dir"
    .split(" ");

const VALUED: Record<string, string[]> = { rsync: RSYNC_VALUED, scp: ["-i", "-P", "-o", "-F", "-J", "-c", "-l"] };

/** The paths that a call writes, appends to, edits, moves away or deletes, in the order that it does so. */
export function writesOf(call: Call): Write[] {
  const redirected = call.redirects.filter(({ operator }) => operator !== "<").map((redirect): Write => ({
    ...write(call, redirect.operator === ">" ? "replace" : "append", redirect.target),
    path: redirect.path,
    text: redirect.descriptor === 1 && !redirect.shared ? call.output : null,
  }));
  const own = call.hasFlag("--help", "--version") ? [] : ownWrites(call);
  return [...redirected, ...own].filter(({ target }) => target.text !== "" && !NO_FILE.test(target.text));
}

function write(call: Call, kind: Write["kind"], target: Word, more?: Partial<Write>): Write {
  return {
    kind,
    target,
    path: call.path(target),
    recursive: false,
    text: null,
    source: null,
    nameInFolder: null,
    ...more,
  };
}

function ownWrites(call: Call): Write[] {
  const each = (kind: Write["kind"], targets: Word[], more?: Partial<Write>): Write[] =>
    targets.map((target) => write(call, kind, target, more));
  const outputs = (...names: string[]): Write[] =>
    each("replace", call.parse(names).values(...names).filter(({ text }) => text !== "-"));

  if (DELETERS.test(call.program)) {
    const recursive = /rimraf|del-cli/.test(call.program) || call.hasFlag("-r", "-R", "--recursive");
    const operands = call.operands(call.program === "shred" ? ["-n", "-s", "--iterations", "--size"] : []);
    // These two match globs themselves, so a quoted one counts.
    const globs = /rimraf|del-cli/.test(call.program);
    return each("delete", operands.map((word) => globs && /[*?]/.test(word.text) ? { ...word, glob: true } : word), {
      recursive,
    });
  }
  switch (call.program) {
    case "trash":
    case "trash-put":
      return each("move", call.operands(), { recursive: true });
    case "tee":
    case "sponge": {
      const text = call.stdin?.known ? call.stdin.text : null;
      const appends = call.hasFlag("-a", "--append");
      return each(appends ? "append" : call.program === "tee" || text !== null ? "replace" : "edit", call.operands(), {
        text,
      });
    }
    case "truncate": {
      const { operands, values } = call.parse(["-s", "--size", "-r", "--reference"]);
      const size = values("-s", "--size")[0]?.text ?? "";
      return each(/^[+>%]/.test(size) ? "append" : "replace", operands, { text: size === "0" ? "" : null });
    }
    case "sed":
    case "gsed":
      return emptiesFile(call) ? each("replace", sedTargets(call), { text: "" }) : each("edit", sedTargets(call));
    case "perl":
    case "ruby": {
      const { operands, has } = call.parse(["-e", "-E", "-I", "-M", "-m", "-r"]);
      const inPlace = call.args.some(({ text }) => /^-[\dlanpsw]*i/.test(text));
      return inPlace ? each("edit", operands.slice(has("-e", "-E") ? 0 : 1)) : [];
    }
    case "awk":
    case "gawk": {
      const { operands, values, has } = call.parse(["-i", "-f", "-v", "-F"]);
      return values("-i")[0]?.text === "inplace" ? each("edit", operands.slice(has("-f") ? 0 : 1)) : [];
    }
    case "yq":
      return call.hasFlag("-i", "--inplace") ? each("edit", call.operands().slice(-1)) : [];
    case "dd": {
      const operand = (name: string): Word[] =>
        call.args.filter((word) => word.pieces[0].startsWith(name)).map((word) => wordFrom(word, name.length));
      const keeps = operand("conv=").some(({ text }) => text.includes("notrunc"));
      const [input] = operand("if=");
      return each(keeps ? "edit" : "replace", operand("of="), { source: input ? call.path(input) : null });
    }
    case "curl":
      return outputs("-o", "--output");
    case "openssl":
      return outputs("-out");
    case "ssh-keygen":
      // It asks before it replaces a key, and only an answer on its input says yes.
      return call.stdin && !call.hasFlag("-l", "-y", "-R", "-F", "-Y", "-p") ? outputs("-f") : [];
    case "wget":
      return outputs("-O", "--output-document");
    case "sort":
      return outputs("-o", "--output").map((output) =>
        call.operands(["-o", "--output"]).some((word) => call.path(word) === output.path)
          ? { ...output, kind: "edit" }
          : output
      );
    case "scp":
    case "cp":
    case "mv":
      return copies(call);
    case "install":
      return call.hasFlag("-d", "--directory") ? [] : copies(call);
    case "ln":
      return call.hasFlag("-f", "--force") ? copies(call) : [];
    case "rsync":
      return call.parse(RSYNC_VALUED).has("-n", "--dry-run", "--list-only") ? [] : copies(call);
    case "git":
      if (!/^(rm|mv)$/.test(call.args[0]?.text) || call.hasFlag("-n", "--dry-run", "--cached")) return [];
      if (call.is("git", "mv")) return copies(call);
      return each("delete", call.operands().slice(1), { recursive: call.hasFlag("-r") });
    default:
      return [];
  }
}

/** `sed -i d` deletes every line, and `sed -i -n` with no `p` prints none. */
function emptiesFile(sed: Call): boolean {
  const script = sed.operands().find(({ text }) => text !== "")?.text ?? "";
  return /^((1,\$)?d|s\/\^?\.\*\$?\/\/g?)$/.test(script) ||
    sed.args.some(({ text }) => /^-(n|ni)$/.test(text)) && /^s\W.*\Wg?$/.test(script);
}

function sedTargets(call: Call): Word[] {
  if (!call.args.some(({ text }) => /^(-[nErsuz]*[iI]|--in-place)/.test(text))) return [];
  const { operands, has } = call.parse(["-e", "-f", "--expression", "--file"]);
  // BSD sed takes the backup suffix as an argument of its own: `-i ''`, `-i .bak`.
  const suffix = call.args[call.args.findIndex(({ text }) => /^-[nE]*i$/.test(text)) + 1];
  const files = operands.filter((word) => word !== suffix || !/^(\.\w+)?$/.test(word.text));
  return files.slice(has("-e", "-f", "--expression", "--file") ? 0 : 1);
}

/** The arguments of a program that takes sources and then a destination. `excluded` is rsync's `--exclude`. */
export function copyOperands(call: Call): { sources: Word[]; target?: Word; excluded(path: string): boolean } {
  const { program } = call;
  const { operands, values } = call.parse(VALUED[program] ?? COPY_VALUED);
  const sources = operands.slice(program === "git" ? 1 : 0);
  const [folder] = values("-t", "--target-directory");
  const target = folder ?? (program === "ln" && sources.length === 1 ? literal(".") : sources.pop());
  const patterns = values("--exclude").map(({ text }) =>
    new RegExp(`/${wildcardSource(text.replace(/^\/|\/$/g, ""))}(/|$)`)
  );
  return { sources, target, excluded: (path) => patterns.some((pattern) => pattern.test(path)) };
}

function copies(call: Call): Write[] {
  const { program } = call;
  const isRsync = program === "rsync";
  const { has } = call.parse(VALUED[program] ?? COPY_VALUED);
  const { sources, target } = copyOperands(call);
  const isElsewhere = (word: Word): boolean => (isRsync || program === "scp") && /^[^/]{2,}:/.test(word.text);
  if (!target || isElsewhere(target)) return [];

  const moves = program === "mv" || program === "git";
  if (moves && target.text === "/dev/null") {
    return sources.map((word) => write(call, "delete", word, { recursive: true }));
  }
  const keepsOld = has("--no-clobber", "--ignore-existing", "--backup", "-b") ||
    !/^(rsync|ln|scp)$/.test(program) && has("-n", "-i");
  const recursive = moves || has("-r", "-R", "-a", "--recursive", "--archive");
  return sources.flatMap((word) => {
    const source = isElsewhere(word) ? null : call.path(word);
    // `cp -r a/. b` and `rsync -a a/ b` copy what the folder holds, not the folder.
    const asItself = !isRsync && has("-T", "--no-target-directory") ||
      (isRsync ? /\/\.?$/ : /(^|\/)\.$/).test(word.text);
    const nameInFolder = asItself ? null : basename(word.text);
    return [
      ...keepsOld ? [] : [write(call, "replace", target, { source, nameInFolder, recursive })],
      ...moves ? [write(call, "move", word, { recursive })] : [],
    ];
  });
}
