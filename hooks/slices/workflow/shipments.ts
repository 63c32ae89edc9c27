/** Finds the calls that commit, push or open a pull request, and the folder that each acts on. */
import { dirname } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { shellQuote } from "../../kernel/text.ts";
import { MAX_ALIAS_DEPTH } from "./limits.ts";
import { mayShip } from "./may_ship.ts";
import { BRANCHES } from "./ports.ts";

/** For each ship command: its options that take a value, and those with which it changes nothing. */
const FORMS = {
  "git commit": {
    valued: "-m --message -F --file -C --reuse-message -c --reedit-message -t --template --author --date --trailer " +
      "--fixup --squash --cleanup --pathspec-from-file",
    idle: "--dry-run --short --porcelain --long",
  },
  "git push": { valued: "-o --push-option --repo --receive-pack --exec", idle: "--dry-run -n" },
  "gh pr create": {
    valued: "-R --repo -t --title -b --body -F --body-file -B --base -H --head -a --assignee -l --label " +
      "-m --milestone -p --project -r --reviewer -T --template --recover",
    idle: "--dry-run",
  },
} as const;

type Form = keyof typeof FORMS;

function formOf(call: Call): Form | undefined {
  if (call.program === "gh") {
    const [group, verb] = call.operands(FORMS["gh pr create"].valued.split(" ")).map(({ text }) => text);
    return group === "pr" && (verb === "create" || verb === "new") ? "gh pr create" : undefined;
  }
  const name = call.program === "git" ? `git ${call.args[0].text}` : call.program.replace("-", " ");
  return Object.hasOwn(FORMS, name) ? name as Form : undefined;
}

function isIdle(call: Call, form: Form): boolean {
  const valued = FORMS[form].valued.split(" ");
  const { has, values } = call.parse(valued);
  const taken = values(...valued);
  const end = call.args.findIndex(({ text }) => text === "--");
  const written = call.args.slice(0, end < 0 ? undefined : end).filter((word) => !taken.includes(word))
    .map(({ text }) => text);
  if (written.includes("-h") || written.includes("--help")) return true;
  return has(...FORMS[form].idle.split(" ")) &&
    !written.some((text) => /^--(no-dry-run|dry-run=(false|0))$/.test(text));
}

/** The name of the ship command that a call runs, through git's aliases too, or nothing if it runs none. */
export async function shipCommandOf(call: Call, hook: Hook, depth = 0): Promise<string | undefined> {
  if (call.remote || call.gitOptions.some(({ text }) => /^(--help|-h|--version|-v)$/.test(text))) return;
  const form = formOf(call);
  if (form) return isIdle(call, form) ? undefined : form;
  if (call.program !== "git" || depth >= MAX_ALIAS_DEPTH) return;
  const [name, ...rest] = call.args;
  // What is only known when it runs may well be a push.
  if (!name.known) return `git ${name.text}`;
  if (rest[0]?.text === "--help") return;

  const dir = call.cwd ?? hook.event.cwd;
  const prefix = `alias.${name.text}=`.toLowerCase();
  const inline = call.gitOptions.findLast(({ text }) => text.toLowerCase().startsWith(prefix));
  const alias = inline?.text.slice(prefix.length) ??
    await hook.world.use(BRANCHES).alias(hook.world.files.stat(dir) ? dir : hook.event.cwd, name.text).catch(() =>
      null
    );
  if (!alias) return;
  const { readBash } = await import("../../kernel/shell/read.ts");
  const words = rest.map(({ text }) => shellQuote(text));
  const { calls } = readBash([alias.startsWith("!") ? alias.slice(1) : `git ${alias}`, ...words].join(" "), {
    cwd: dir,
    home: hook.world.env.places().home,
    env: () => null,
    readScript: (path) => hook.world.files.read(path),
  });
  for (const inner of calls.filter(mayShip)) {
    const found = await shipCommandOf(inner, hook, depth + 1);
    if (found) return found;
  }
}

/** The folder whose work tree a call acts on. Null for a repository that the same command creates. */
export function folderOf(call: Call, earlier: readonly Call[], { event, world }: Hook): string | null {
  const named = (option: string, variable: string): string | null => {
    const at = call.gitOptions.findLastIndex(({ text }) => text === option || text.startsWith(`${option}=`));
    const word = call.gitOptions[at]?.text === option ? call.gitOptions[at + 1] : call.gitOptions[at];
    const given = word ?? call.env[variable];
    return given?.known ? call.path(given.text.replace(`${option}=`, "")) : null;
  };
  const gitDir = named("--git-dir", "GIT_DIR");
  const tree = named("--work-tree", "GIT_WORK_TREE") ?? (gitDir?.endsWith("/.git") ? dirname(gitDir) : null);
  if (tree) return tree;

  const { cwd, cwdIfCdFails } = call;
  const creates = (other: Call): boolean => {
    if (!other.is("git", "init") && !other.is("git", "clone") || !call.follows(other)) return false;
    const target = other.operands(["-b", "--initial-branch", "--branch", "--depth"]).slice(
      other.is("git", "init") ? 1 : 2,
    );
    return target.length > 0
      ? cwd !== null && other.path(target[0]) === cwd
      : other.is("git", "init") && other.cwd === cwd;
  };
  if (earlier.some(creates) && (cwd === null || world.files.checkout(cwd)?.root !== cwd)) return null;
  const makes = ({ program, args }: Call): boolean =>
    program === "mkdir" || program === "git" && args[0]?.text === "worktree";
  if (cwd !== null && cwdIfCdFails !== null && !world.files.stat(cwd) && !earlier.some(makes)) return cwdIfCdFails;
  // A folder that is only known at run time is most likely in the session's own work tree.
  return cwd ?? event.cwd;
}
