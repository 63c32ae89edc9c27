/** What one agent's context holds. A subagent has a context of its own, and a compaction empties one. */
import type { Hook } from "../../kernel/hook.ts";
import { storeKey } from "../../kernel/store.ts";
import { quickHash } from "../../kernel/hash.ts";

/** The part of a file that an event had no room for. */
export interface Rest {
  readonly path: string;
  /** The characters of its instructions that were given. */
  readonly from: number;
}

export interface Memory {
  /** True for exactly one caller, so that parallel calls load a file once. */
  isNew(kind: "path" | "text", value: string): boolean;
  keepWaiting(rests: readonly Rest[]): void;
  takeWaiting(): Rest[] | undefined;
  forget(): void;
}

export function memoryOf({ world: { store }, session, event }: Hook): Memory {
  const folder = `${session}/agents-md/${storeKey(event.agent_id ?? "main")}`;
  const waiting = `${folder}/waiting`;
  return {
    isNew: (kind, value) => store.claim(`${folder}/${kind}-${quickHash(value)}`),
    keepWaiting: (rests) => store.put(waiting, rests),
    takeWaiting(): Rest[] | undefined {
      const rests = store.get<Rest[]>(waiting);
      if (rests) store.remove(waiting);
      return rests ?? undefined;
    },
    forget: () => store.remove(folder),
  };
}
