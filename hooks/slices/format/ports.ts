import type { Port } from "../../kernel/world.ts";

/** How to format a file. Its path follows the arguments of each run. */
export interface Plan {
  readonly program: string;
  readonly cwd: string;
  readonly runs: readonly (readonly string[])[];
}

export interface Formatting {
  readonly changed: boolean;
  /** The formatter was killed at the time limit. */
  readonly late: boolean;
}

export interface Formatters {
  /** What a run that fails did to the file is undone, and the next run is still made. */
  format(path: string, plan: Plan, timeoutMs: number): Promise<Formatting>;
}

export const FORMATTERS: Port<Formatters> = {
  name: "formatters",
  effects: ["format"],
  load: () => import("../../adapters/formatters.ts"),
};
