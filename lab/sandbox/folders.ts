/** The folders and the environment that keep a trial apart from the user's own setup. */
import { dirname, join, resolve } from "pathe";
import { realPathOf } from "../../hooks/adapters/disk.ts";

/** Where a trial runs. Without `config`, Claude Code uses `.claude` in `home`. */
export interface Folders {
  home: string;
  project: string;
  config?: string;
}

/** A folder that holds a HOME, a Claude Code config folder and a project. Disposing of it deletes it. */
export interface Sandbox extends Required<Folders>, AsyncDisposable {
  dir: string;
}

/** The API key that a client of the mock API sends. */
export const DUMMY_KEY = "claudetto-dummy-key";

/** What a program needs from the machine to start at all. */
const MACHINE_VARIABLES = ["PATH", "LANG", "SystemRoot", "ComSpec", "PATHEXT", "CLAUDE_CODE_GIT_BASH_PATH"];

/**
 * Makes a sandbox in `dir`, or in a new temp folder: Claude Code is onboarded, and the project is an empty git
 * repository that it trusts. What an earlier run left in `dir` is kept.
 */
export async function createSandbox(dir?: string): Promise<Sandbox> {
  dir ??= await Deno.makeTempDir({ prefix: "claudetto-lab-" });
  await Deno.mkdir(dir, { recursive: true, mode: 0o700 });
  // Claude Code knows a project by its real path, and the temp folder is a symlink on macOS.
  const root = realPathOf(resolve(dir));
  const folders = { home: join(root, "home"), config: join(root, "config"), project: join(root, "project") };
  for (const folder of Object.values(folders)) await Deno.mkdir(folder, { recursive: true });

  await keepOrWrite(join(folders.home, ".gitconfig"), "[user]\n\tname = Lab\n\temail = lab@example.com\n");
  await keepOrWrite(
    join(folders.config, ".claude.json"),
    JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [folders.project]: { hasTrustDialogAccepted: true } },
    }),
  );
  await git(folders, "init", "--quiet", "--initial-branch=main");
  // A process that a hook left behind may still be writing there, which must not cost the run its result.
  const remove = (): Promise<void> => Deno.remove(root, { recursive: true }).catch(() => {});
  return { dir: root, ...folders, [Symbol.asyncDispose]: remove };
}

/** Runs git in the project, with the sandbox's own git config. */
export async function git(folders: Folders, ...args: string[]): Promise<void> {
  const options = { args, cwd: folders.project, env: cleanEnv(folders), clearEnv: true };
  const { success, stderr } = await Promise.resolve().then(() => new Deno.Command("git", options).output()).catch(
    () => {
      throw new Error("Cannot make a temp project: git is not on PATH");
    },
  );
  if (!success) throw new Error(`Cannot run git ${args[0]} in the sandbox: ${new TextDecoder().decode(stderr).trim()}`);
}

/** Commits all that the project holds, so that a hook finds a clean work tree. */
export async function commitAll(folders: Folders): Promise<void> {
  await git(folders, "add", "--all");
  await git(folders, "commit", "--quiet", "--allow-empty", "--message", "Start");
}

/** Writes files, given by their paths inside `root`. */
export async function writeFiles(root: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const path = resolve(root, name);
    if (!liesIn(root, path)) throw new Error(`Cannot create ${name}: the path leads out of the project`);
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, text);
  }
}

/** Whether a write to `path` would stay in `root`. A sandbox links to the user's dependencies, so links count. */
export function liesIn(root: string, path: string): boolean {
  return realPathOf(path).startsWith(`${realPathOf(root)}/`);
}

/** The variables that point a program at the sandbox's folders in place of the user's. */
export function folderEnv({ home, config }: Folders): Record<string, string> {
  return {
    HOME: home,
    ...Deno.build.os === "windows" && { USERPROFILE: home },
    ...config && { CLAUDE_CONFIG_DIR: config },
    CLAUDE_CODE_TMPDIR: join(home, ".tmp"),
  };
}

/** A whole environment that holds none of the user's tokens or settings. */
export function cleanEnv(folders: Folders): Record<string, string> {
  const inherited = MACHINE_VARIABLES.flatMap((name) => Deno.env.get(name) ? [[name, Deno.env.get(name)]] : []);
  return { ...Object.fromEntries(inherited), ...folderEnv(folders) };
}

/** The whole environment of a Claude Code that talks to the mock API at `url` and to nobody else. */
export function mockClientEnv(folders: Folders, url: string): Record<string, string> {
  return {
    ...cleanEnv(folders),
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
}

async function keepOrWrite(path: string, text: string): Promise<void> {
  await Deno.writeTextFile(path, text, { createNew: true }).catch((error) => {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  });
}
