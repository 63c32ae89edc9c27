/** Which changes were started in this clone. Any other came with the repository, and so did the commands in it. */
import type { Scope } from "../../../kernel/scope.ts";
import type { Refuse } from "../gates/package.ts";
import type { Store } from "./store.ts";

/** A file in the git folder, which all worktrees share and no clone can fill. */
export function privateFile({ world: { files }, root }: Store, ending: string): string {
  const gitDir = files.checkout(root)?.gitDir;
  if (!gitDir) throw new Error(`Cannot change the spec store: ${root} is not in a git repository`);
  const path = `${gitDir}/claudetto-spec.${ending}`;
  if (files.stat(path)?.link) throw new Error(`Cannot use ${path}: it is a symbolic link`);
  return path;
}

/** It holds the checkout's path, so that a git folder that was unpacked from an archive vouches for nothing. */
function lineOf({ root }: Store, id: string): string {
  return `${JSON.stringify([root, id])}\n`;
}

export function noteStartedHere(store: Store, id: string): void {
  const path = privateFile(store, "own");
  store.world.files.write(path, (store.world.files.read(path) ?? "") + lineOf(store, id));
}

/** Refuses a move that runs programs, unless the user started the change here or trusts the project. */
export async function needTrust({ config }: Scope, store: Store, id: string, refuse: Refuse): Promise<void> {
  if (store.world.files.read(privateFile(store, "own"))?.includes(lineOf(store, id)) || await config.trusted()) return;
  throw refuse(
    "that runs the project's commands, and the change was not started in this clone",
    "the user reads the change, and runs claudetto setup --trust",
  );
}
