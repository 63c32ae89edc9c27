/** The result of each check is kept with the hash of the work tree that it ran on. */
import type { Scope } from "../../kernel/scope.ts";
import { storeKey } from "../../kernel/store.ts";
import { options } from "./options.ts";
import { WORK_TREE } from "./ports.ts";

interface Recorded {
  readonly tree: string;
  readonly code: number;
  readonly at: number;
}

/** What the configured checks say of a work tree as it is now. */
export type Evidence =
  /** `none` are configured, or git cannot hash the tree and so it is `unknown`. */
  | { readonly state: "none" | "untrusted" | "unknown" | "passed" }
  | { readonly state: "failed" | "stale" | "not-run"; readonly commands: readonly string[] };

/** Keeping track of the work, such as ticking a box in the state file, must not undo the result. */
const OWN_FILES = [".claude/local", ".claudetto/handoff", ".claudetto/spec"];

export function leftOut({ config }: Scope): string[] {
  return [...OWN_FILES, ...config.values(options).ignore.filter(Boolean)];
}

/** The hash of the files in the work tree at `root`. Null when git cannot give one. */
export function treeHash(scope: Scope, root: string): Promise<string | null> {
  return scope.world.use(WORK_TREE).hash(root, leftOut(scope)).catch(() => null);
}

/** The distinct commands of a list, without blank ones. */
export function commandsIn(list: readonly string[] = []): string[] {
  return [...new Set(list.map((command) => command.trim()).filter(Boolean))];
}

/** The project's checks that wait for the user's trust. */
export function untrustedChecks({ config }: Scope): string[] {
  return commandsIn(config.withheld(options).commands);
}

async function nameOf({ world, project }: Scope, root: string, command: string): Promise<string> {
  return `${await project.folder()}/checks/${storeKey(`${world.files.realPath(root)} ${command}`)}`;
}

export async function record(scope: Scope, root: string, tree: string, command: string, code: number): Promise<void> {
  const { store, clock } = scope.world;
  store.put(await nameOf(scope, root, command), { tree, code, at: clock.now() } satisfies Recorded);
}

export async function evidenceFor(scope: Scope, root: string): Promise<Evidence> {
  if (!scope.config.isOn("checks")) return { state: "none" };
  if (untrustedChecks(scope).length > 0) return { state: "untrusted" };
  const commands = commandsIn(scope.config.values(options).commands);
  if (commands.length === 0) return { state: "none" };
  const tree = await treeHash(scope, root);
  if (tree === null) return { state: "unknown" };
  const states = await Promise.all(commands.map(async (command) => {
    const last = scope.world.store.get<Recorded>(await nameOf(scope, root, command));
    return !last ? "not-run" : last.tree !== tree ? "stale" : last.code === 0 ? "passed" : "failed";
  }));
  const state = (["failed", "stale", "not-run"] as const).find((state) => states.includes(state));
  return state ? { state, commands: commands.filter((_, i) => states[i] === state) } : { state: "passed" };
}

/** Those of `paths`, given from the top of the work tree, whose change would make a result stale. */
export function countedFiles({ world, config }: Scope, root: string, paths: readonly string[]): Promise<string[]> {
  if (!config.isOn("checks") || commandsIn(config.values(options).commands).length === 0) return Promise.resolve([]);
  const inTree = paths.filter((path) => ![".git", ...OWN_FILES].some((folder) => `${path}/`.startsWith(`${folder}/`)));
  return inTree.length > 0 ? world.use(WORK_TREE).counted(root, inTree).catch(() => []) : Promise.resolve([]);
}
