/** Brings into a sandbox the files that hooks need in order to start: their scripts, and the project they work on. */
import { basename, dirname, join, relative, resolve } from "pathe";
import { namesIn, statOf } from "../../hooks/adapters/disk.ts";
import { runProgram } from "../../hooks/adapters/process.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { readBash } from "../../hooks/kernel/shell/read.ts";
import type { Span } from "../../hooks/kernel/shell/script.ts";
import { MAX_COPIED_BYTES, MAX_COPIED_FILES } from "../limits.ts";
import { type Folders, liesIn } from "../sandbox/folders.ts";
import { type CommandHook, fillFolders } from "./invoke.ts";

/** Too large to copy, so they are linked. */
const DEPENDENCIES = ["node_modules", ".venv", "venv"];
/** Settings would load their hooks a second time, and the rest is not the hooks' to see. */
const LEFT_OUT = /(^|\/)(\.git|\.credentials\.json|\.claude\/(worktrees|settings(\.local)?\.json))$/;
const SCRIPT = /\.([cm]?[jt]s|py|rb|pl|php|lua|ps1|(ba|z)?sh)$/;

/** The existing files that a hook's command names, were it run in `root`, with their places in the command. */
export function filesNamedBy({ world }: Cli, hook: CommandHook, root: string): { path: string; span?: Span | null }[] {
  const { home } = world.env.places();
  const env: Record<string, string> = { HOME: home, CLAUDE_PROJECT_DIR: root };
  const around = { cwd: root, home, env: (name: string) => env[name] ?? null, readScript: world.files.read };
  const named = hook.args
    ? [hook.command, ...hook.args].map((word) => ({ path: resolve(root, fillFolders(word, env)) }))
    : readBash(hook.command, around).calls.flatMap((call) =>
      // A bare program is looked up on PATH. `$(git rev-parse --show-toplevel)/x` is unknown, so `x` is tried at the root.
      [...call.name.text.includes("/") ? [call.name] : [], ...call.args]
        .map((word) => ({ path: call.path(word) ?? join(root, word.pieces.at(-1) ?? ""), span: word.span }))
    );
  return named.filter(({ path }) => statOf(path)?.isFile);
}

/** Copies files from the user's project and HOME to the same places in a sandbox, up to a budget. */
export class Stage {
  #bytes = 0;
  readonly #copied = new Set<string>();
  readonly #home: string;

  /** `root` is the real project. */
  constructor(readonly cli: Cli, readonly root: string, readonly folders: Folders) {
    this.#home = cli.world.env.places().home;
  }

  /** Whether the budget ran out, so that some files were left behind. */
  get isPartial(): boolean {
    return this.#copied.size >= MAX_COPIED_FILES || this.#bytes >= MAX_COPIED_BYTES;
  }

  /** Copies each script that the hooks name, with its folder (or, at the top, the scripts beside it). */
  addScripts(hooks: readonly CommandHook[]): void {
    const shared = [this.root, this.#home, join(this.#home, ".claude"), this.cli.world.env.places().claude];
    for (const { path } of hooks.flatMap((hook) => filesNamedBy(this.cli, hook, this.root))) {
      if (SCRIPT.test(path) || (statOf(path)?.mode ?? 0) & 0o100 || path.startsWith(`${this.root}/.claude/hooks/`)) {
        this.#copy(path);
        const folder = dirname(path);
        if (!shared.includes(folder)) this.#copy(folder);
        else for (const name of namesIn(folder) ?? []) if (SCRIPT.test(name)) this.#copy(join(folder, name));
      }
    }
    if (this.root === this.#home) return;
    for (const name of DEPENDENCIES.filter((name) => statOf(join(this.root, name)))) {
      const link = join(this.folders.project, name);
      if (!statOf(link)) Deno.symlinkSync(join(this.root, name), link, { type: "dir" });
    }
  }

  /** Copies the project's files that git does not ignore, or outside git those at its top. */
  async addProject(): Promise<void> {
    if (this.root === this.#home) return;
    const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    const listed = await runProgram(this.cli.host, "git", args, { cwd: this.root, timeoutMs: 30_000 });
    const names = listed?.code === 0 ? listed.stdout.split("\0") : namesIn(this.root) ?? [];
    const paths = names.map((name) => join(this.root, name)).filter((path) => statOf(path)?.isFile);
    for (const path of paths) this.#copy(path);
  }

  #copy(path: string): void {
    const inside = (dir: string): boolean => path.startsWith(`${dir}/`);
    const target = inside(this.root) && this.root !== this.#home
      ? join(this.folders.project, relative(this.root, path))
      : inside(this.#home) && join(this.folders.home, relative(this.#home, path));
    const info = statOf(path);
    const isLinked = DEPENDENCIES.some((name) => `${path}/`.startsWith(`${this.root}/${name}/`));
    if (!target || !info || isLinked || LEFT_OUT.test(path) || this.isPartial) return;
    if (this.#copied.has(path) || !liesIn(this.folders.project, target) && !liesIn(this.folders.home, target)) return;
    this.#copied.add(path);
    if (info.isDirectory && DEPENDENCIES.includes(basename(path))) {
      if (!statOf(target)) Deno.symlinkSync(path, target, { type: "dir" });
    } else if (info.isDirectory) {
      Deno.mkdirSync(target, { recursive: true });
      for (const name of namesIn(path) ?? []) this.#copy(join(path, name));
    } else if (info.isFile) {
      this.#bytes += info.size;
      Deno.mkdirSync(dirname(target), { recursive: true });
      Deno.copyFileSync(path, target);
    }
  }
}

/** The folder that a command's paths start from. */
export function rootFor(cli: Cli, command: string): string {
  return command.includes("CLAUDE_PROJECT_DIR") ? cli.project.root() : cli.cwd;
}
