/** Trust is kept per setting, so a change to one program, URL or loosening withholds that one alone. */
import { sha256 } from "../hash.ts";
import type { Project, Scope } from "../scope.ts";
import type { World } from "../world.ts";
import { entriesOf, type Entry, entryText, type Layer } from "./config.ts";

interface StoredTrust {
  /** The SHA-256 of each trusted setting, which may hold a secret. */
  readonly grants: readonly string[];
}

export interface Trust {
  readonly trusted: boolean;
  granted(entry: Entry): boolean;
}

async function nameOf(project: Project): Promise<string> {
  return `${await project.folder()}/trust`;
}

/** What the user has trusted of this project and its config. */
export async function readTrust(world: World, project: Project, layer: Layer): Promise<Trust> {
  const stored = world.store.get<StoredTrust>(await nameOf(project));
  const texts = Array.isArray(stored?.grants) && stored.grants.length > 0 ? entriesOf(layer).map(entryText) : [];
  const hashes = await Promise.all(texts.map(sha256));
  const granted = texts.filter((_, i) => stored!.grants.includes(hashes[i]));
  return { trusted: stored !== null, granted: (entry) => granted.includes(entryText(entry)) };
}

/** Trusts the project and these settings of it. Earlier grants stay, since another worktree may still use them. */
export async function grantTrust({ world, project }: Scope, entries: readonly Entry[]): Promise<void> {
  const name = await nameOf(project);
  const hashes = await Promise.all(entries.map((entry) => sha256(entryText(entry))));
  const grants = [...new Set([...world.store.get<StoredTrust>(name)?.grants ?? [], ...hashes])];
  world.store.put(name, { grants } satisfies StoredTrust);
}

export async function revokeTrust({ world, project }: Scope): Promise<void> {
  world.store.remove(await nameOf(project));
}
