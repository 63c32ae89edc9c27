import type { Port } from "../../kernel/world.ts";
import type { Manager } from "./managers.ts";

/** How a package manager is run. */
export interface Install {
  readonly manager: Manager;
  readonly dir: string;
  /** A global install reads no project's settings. */
  readonly global: boolean;
  /** Settings from the command line, by their names in `.npmrc`. */
  readonly flags: Readonly<Record<string, string>>;
  /** Variables that the command sets. */
  readonly env: Readonly<Record<string, string>>;
}

export interface Lookup {
  readonly name: string;
  /** The registry's host. */
  readonly registry: string;
  /** Null when the answer was inconclusive. */
  readonly exists: boolean | null;
  /** Why it was inconclusive. */
  readonly why?: string;
}

export interface Packages {
  /** Those of `names` that a manifest, a lockfile or the workspace around `dir` holds. */
  known(dir: string, names: readonly string[]): Promise<string[]>;
  /** Asks the registry that the manager would. Only a trusted project's settings may supply credentials. */
  lookUp(install: Install, names: readonly string[], trusted: boolean, deadlineMs: number): Promise<Lookup[]>;
}

export const PACKAGES: Port<Packages> = {
  name: "packages",
  online: ["lookUp"],
  load: () => import("../../adapters/npm/packages.ts"),
};
