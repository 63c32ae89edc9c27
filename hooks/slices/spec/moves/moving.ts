/** What the commands that move a state share. */
import type { Edit } from "../../../adapters/spec_git.ts";
import { type Cli, UsageError } from "../../../kernel/command.ts";
import { code, printable } from "../../../kernel/text.ts";
import { listed, Refusal } from "../gates/refusal.ts";
import { MAX_NOTE_CHARS } from "../limits.ts";
import { nextForChange, nextForPackage } from "../next_step.ts";
import { type Change, findPackage, loadChange, packageNamed, type Target } from "../store/change.ts";
import { findChange } from "../store/changes.ts";
import type { Move } from "../store/log.ts";
import { Store } from "../store/store.ts";
import { exclusively, record } from "../store/writer.ts";

/** The store, for a command that may run only in the main checkout. */
export function mainStore({ world, cwd }: Cli): Store {
  const store = new Store(world, cwd);
  if (store.tree === store.root) return store;
  throw new Refusal("move a state", "this is a linked worktree", `run the command in ${store.root}`);
}

export function changeNamed(store: Store, id?: string): Change {
  return loadChange(store, findChange(store, id));
}

/** Prints the state that a change or one of its packages is in now, and the next step. */
export function report({ terminal }: Cli, store: Store, id: string, packageId?: string): void {
  const change = changeNamed(store, id);
  const pack = packageId === undefined ? undefined : packageNamed(change, packageId);
  terminal.print(pack ? `${id}/${pack.id} is ${pack.state}.` : `${id} is ${change.state}.`);
  terminal.print(`Next: ${pack ? nextForPackage({ change, pack }) : nextForChange(change)}`);
}

export function warnOf({ terminal }: Cli, what: string, items: readonly string[]): void {
  if (items.length > 0) terminal.warn(printable(`${what}:${listed(items)}`));
}

export async function movePackage(
  cli: Cli,
  name: string,
  gate: (target: Target, store: Store) => Move[],
): Promise<void> {
  const store = mainStore(cli);
  await exclusively(store, async () => {
    const target = findPackage(store, name);
    await record(store, target.change, gate(target, store));
    report(cli, store, target.change.id, target.pack.id);
  });
}

export async function moveChange(
  cli: Cli,
  id: string | undefined,
  gate: (change: Change, store: Store) => Move[],
): Promise<void> {
  const store = mainStore(cli);
  await exclusively(store, async () => {
    const change = changeNamed(store, id);
    await record(store, change, gate(change, store));
    report(cli, store, change.id);
  });
}

/** A note, a reason or a finding, or nothing for a blank one. */
export function noteOf(flag: string, text?: string): string | undefined {
  if ((text?.length ?? 0) <= MAX_NOTE_CHARS) return text?.trim() || undefined;
  throw new UsageError(`Cannot use --${flag}: it takes at most ${MAX_NOTE_CHARS} characters.`);
}

export function oneOf<T extends string>(choices: readonly T[], given: string | undefined): T | undefined {
  const choice = choices.find((choice) => choice === given?.trim().toLowerCase());
  if (choice || given === undefined) return choice;
  throw new UsageError(`Cannot use ${code(given)}: it must be one of ${choices.join(", ")}.`);
}

/** The uncommitted work in a tree. claudetto's own files, Claude Code's, and agents' worktrees are none. */
export function strayEdits({ world, root }: Store, tree: string, edits: readonly Edit[]): Edit[] {
  const isWorktree = (path: string): boolean =>
    path.endsWith("/") && world.files.realPath(world.files.checkout(`${tree}/${path.slice(0, -1)}`)!.main) === root;
  return edits.filter(({ path, kind }) =>
    !path.startsWith(".claudetto/") && !(kind === "untracked" && (path.startsWith(".claude/") || isWorktree(path)))
  );
}
