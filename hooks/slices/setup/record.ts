/** What setup remembers of each settings file that it has written. */
import { discard, filesUnder } from "../../adapters/folder.ts";
import { replaceFile } from "../../adapters/disk.ts";
import { PROGRAM_NAME } from "../../adapters/own_program.ts";
import { PRIVATE } from "../../adapters/store.ts";
import { quickHash } from "../../kernel/hash.ts";
import type { World } from "../../kernel/world.ts";
import { BACKUPS_KEPT } from "./limits.ts";
import type { Ownership } from "./merge.ts";
import type { Place } from "./settings_file.ts";

export interface Install extends Ownership {
  readonly file: string;
  readonly place: Place;
  /** The projects whose configs its hooks must also serve. */
  readonly projects: readonly string[];
  readonly resident: boolean;
  /** The program that `--binary` named. */
  readonly binary?: string;
  /** The digest of the text that setup left. */
  readonly written: string;
  /** The backup of the file before claudetto, or null if there was no file. Missing once others have edited it. */
  readonly original?: string | null;
}

const FOLDER = "setup/installs";

/** Where the copy of the program lies that the hooks name. */
export function stableFolder(world: World): string {
  return `${world.env.places().data}/bin`;
}

export function stableBinary(world: World): string {
  return `${stableFolder(world)}/${PROGRAM_NAME}`;
}

export function installOf({ store }: World, file: string): Install | undefined {
  return store.get<Install>(`${FOLDER}/${quickHash(file)}`) ?? undefined;
}

/** Those whose settings file still exists. */
export function allInstalls({ store, files }: World): Install[] {
  return store.list(FOLDER).flatMap((name) => store.get<Install>(`${FOLDER}/${name}`) ?? []).filter(({ file }) =>
    files.stat(file)
  );
}

export function saveInstall({ store }: World, install: Install): void {
  store.put(`${FOLDER}/${quickHash(install.file)}`, install);
}

export function forgetInstall({ store }: World, file: string): void {
  store.remove(`${FOLDER}/${quickHash(file)}`);
}

export function backupFolder(world: World, file: string): string {
  return `${world.env.places().data}/setup/backups/${quickHash(file)}`;
}

/** Saves a file's text as it is, secrets too, and gives the backup's name. Old backups go, but never `keep`. */
export function backUp(world: World, file: string, text: string, keep?: string | null): string {
  const folder = backupFolder(world, file);
  const name = `${new Date(world.clock.now()).toISOString().replace(/[-:.]/g, "")}.json`;
  replaceFile(`${folder}/${name}`, text, PRIVATE);
  const others = filesUnder(folder).filter((one) => one !== keep && one !== name);
  for (const old of others.slice(0, 1 - BACKUPS_KEPT)) discard(folder, old);
  return name;
}
