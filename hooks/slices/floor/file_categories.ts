import type { Call } from "../../kernel/shell/script.ts";
import { type Category, programs } from "./category.ts";

/** Programs that run code given on their command line or standard input. */
export const INTERPRETER = /^(python[\d.]*|py|node|bun|deno|tsx|ts-node|perl|ruby|php|pwsh|powershell|cmd)$/;

const isDeleter = programs("rm grm unlink shred srm rimraf del-cli");
const isWriter = programs("cp mv tee sponge truncate dd install ln rsync");

/** Whether a call may create a file or replace its content. */
function mayWrite(call: Call): boolean {
  if (call.remote) return false;
  return isWriter(call) || call.is("git", "mv") ||
    call.redirects.some(({ operator, target }) => operator !== "<" && !target.text.startsWith("/dev/")) ||
    /^(curl|wget|sort)$/.test(call.program) && call.hasFlag("-o", "-O", "--output", "--output-document");
}

function mayDelete(call: Call): boolean {
  const has = (pattern: RegExp): boolean => call.args.some(({ text }) => pattern.test(text));
  // Without force, `git rm` refuses to take anything unsaved.
  return isDeleter(call) || call.is("git", "rm") && call.hasFlag("-f", "--force") ||
    call.program === "find" && has(/^-delete$/) || call.program === "rsync" && has(/^--del/) ||
    call.program === "mv" && has(/^\/dev\/null$/);
}

/** The categories about deleted and overwritten files. */
export const FILE_CATEGORIES: readonly Category[] = [
  { wakes: mayDelete, load: () => import("./deletes.ts") },
  { wakes: mayWrite, load: () => import("./overwrites.ts") },
];

/** Whether a call may make a file, or change one that the agent made. */
export function mayMake(call: Call): boolean {
  return mayWrite(call) || !call.remote && (/^(mkdir|touch)$/.test(call.program) ||
        /^(sed|perl)$/.test(call.program) && call.hasFlag("-i") ||
        !/grep$|^(rg|find|ps|set|ssh|kubectl)$/.test(call.program) &&
          call.args.some(({ text }) => /^(-o$|--out)/.test(text)));
}

/** The code that a call gives to an interpreter, if it may touch files or start programs. */
export function inlineCodeOf(call: Call): string | null {
  if (!INTERPRETER.test(call.program)) return null;
  const { args, program } = call;
  const at = args.findIndex(({ text }) => /^(-\w{0,3}[ceE]|-[pr]|--eval|--print|eval|-command|\/+c)$/i.test(text));
  const isShell = /^(pwsh|powershell|cmd)$/.test(program);
  const words = at >= 0
    ? args.slice(at + 1)
    : call.stdin && (call.operands()[0]?.text ?? "-") === "-"
    ? [call.stdin]
    : [];
  const source = words.map(({ text }) => text).filter((text) => isShell || !text.startsWith("-")).join(
    isShell ? " " : "\n",
  );
  return isShell ||
      /rm|remove|unlink|delete|empty|rimraf|write|trunc|read|open|file|dotenv|system|exec|spawn|subprocess|passthru/i
        .test(source)
    ? source
    : null;
}
