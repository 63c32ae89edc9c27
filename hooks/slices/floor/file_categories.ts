import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { type Category, programs } from "./category.ts";

/** Programs that run code given on their command line or standard input. */
export const INTERPRETER = /^(python[\d.]*|py|node|bun|deno|tsx|ts-node|perl|ruby|php|g?awk|pwsh|powershell|cmd)$/;

const TOUCHES_FILES =
  /\b(rm|open|os\.re|shutil|exec|spawn|read|write|empty|copy)|remove|unlink|delete|rimraf|trunc|file|dotenv|system|subprocess|passthru|popen|drop|flush[ad]|boto3|\.sync\(|`/i;

const GIT_VERBS =
  "  add am apply archive bisect blame branch bundle cat check checkout cherry clean clone commit config count describe " +
  "diff difftool maintenance sparse var verify fetch for format fsck gc grep hash help init lfs log ls merge mv name notes pull push range read rebase reflog " +
  "remote reset restore rev revert rm shortlog show stash status submodule switch symbolic tag update version worktree write ";

const isDeleter = programs("rm grm unlink shred srm rimraf del-cli");
const isWriter = programs("cp mv tee sponge truncate dd install ln rsync scp openssl ssh-keygen");

/** Whether a call may create a file or replace its content. */
function mayWrite(call: Call): boolean {
  if (call.remote) return false;
  return isWriter(call) || call.is("git", "mv") || call.program === "sed" && call.hasFlag("-i") ||
    call.redirects.some(({ operator, target }) => operator !== "<" && !target.text.startsWith("/dev/")) ||
    /^(curl|wget|sort)$/.test(call.program) && call.hasFlag("-o", "-O", "--output", "--output-document");
}

function mayDelete(call: Call): boolean {
  const has = (pattern: RegExp): boolean => call.args.some(({ text }) => pattern.test(text));
  // Without force, `git rm` refuses to take anything unsaved.
  return isDeleter(call) || call.is("git", "rm") && call.hasFlag("-f", "--force") ||
    call.program === "find" && has(/^-delete$/) || call.program === "rsync" && has(/^--del/) ||
    call.program === "mv" && has(/^([A-Z]:)?\//);
}

/** The categories about deleted and overwritten files. */
export const FILE_CATEGORIES: readonly Category[] = [
  { wakes: mayDelete, load: () => import("./deletes.ts") },
  { wakes: mayWrite, load: () => import("./overwrites.ts") },
];

/** Whether a call may make a file, or change one that the agent made. */
export function mayMake(call: Call): boolean {
  return mayWrite(call) || !call.remote && (/^(mkdir|touch)$/.test(call.program) ||
        call.program === "perl" && call.hasFlag("-i") ||
        !/grep$|^(rg|find|ps|set|ssh|kubectl)$/.test(call.program) &&
          call.args.some(({ text }) => /^(-o$|--out)/.test(text)));
}

/** The code that a call gives to an interpreter, if it may touch files or start programs. */
function inlineCodeOf(call: Call): string | null {
  if (!INTERPRETER.test(call.program)) return null;
  const { args, program, stdin } = call;
  const at = args.findIndex(({ text }) =>
    /^(-\w{0,3}[ce]|-[pr]|--(eval|print)(=.*)?|eval|-command|\/+c)$/is.test(text)
  );
  const texts = args.slice(at).map(({ text }, place) => place > 0 ? text : text.replace(/^[^=]*=?/, ""));
  if (/^(pwsh|powershell|cmd)$/.test(program)) return at < 0 ? null : texts.join(" ");
  if (program.endsWith("awk")) return args.find(({ text }) => text.includes("system("))?.text ?? null;
  const fed = (call.operands()[0]?.text ?? "-") === "-" ? stdin?.text ?? "" : "";
  const source = at < 0 ? fed : texts.filter((text) => !text.startsWith("-")).join("\n");
  return TOUCHES_FILES.test(source) ? source : null;
}

/** Git ignores an alias that has the name of a subcommand. Those with a dash are known by their first part. */
function mayBeAlias({ program, args: [verb], remote }: Call): boolean {
  return program === "git" && !remote && verb?.known && !GIT_VERBS.includes(` ${verb.text.replace(/-.*/, "")} `);
}

/** The calls, each followed by those that its inline code or its git alias amounts to. */
export async function callsWithInlineCode(listed: readonly Call[], hook: Hook): Promise<Call[]> {
  const calls: Call[] = [];
  for (const call of listed) {
    const source = inlineCodeOf(call);
    calls.push(call, ...source ? await (await import("./inline_code.ts")).callsInCode(call, source, hook) : []);
    if (mayBeAlias(call)) calls.push(...(await import("./git/aliases.ts")).callsOfAlias(call, listed, hook));
  }
  return calls;
}
