import type { Port } from "../../kernel/world.ts";

export interface Journal {
  /** Waits for the system's lock on a file. The system frees it when its holder dies. Throws after `waitMs`. */
  lock(path: string, waitMs: number): Promise<void>;
  unlock(path: string): Promise<void>;
  /** Adds text to an existing file in one write, and flushes it to the disk. */
  append(path: string, text: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
}

export const JOURNAL: Port<Journal> = {
  name: "journal",
  effects: ["lock", "unlock", "append", "rename"],
  load: () => import("../../adapters/journal.ts"),
};
