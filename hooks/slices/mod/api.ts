/** What the relay does with a reply, for the slices that answer it. */
import { type Finding, reply } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { Fields } from "../../kernel/values.ts";

export interface Orders {
  /** Fields on top of the event's result. */
  readonly result?: Fields;
  /** Fields on top of the event's input, for `agent.spawn`. */
  readonly input?: Fields;
  /** Refuses an `agent.spawn`. */
  readonly deny?: string;
  /** The line above the status line. Null clears it. */
  readonly status?: string | null;
  readonly toast?: string;
  /** Once the session is idle: clear it, then submit a prompt. */
  readonly clear?: boolean;
  readonly submit?: string;
  /** Asks a model, or a fork of the conversation, and relays the outcome as the event `then`, with `carry`. */
  readonly ask?: {
    readonly prompt: string;
    readonly timeoutMs: number;
    readonly then: string;
    readonly carry?: Fields;
  } & ({ readonly model: string; readonly maxTokens: number } | { readonly fork: true });
  /** The events that the relay is to send. */
  readonly wanted?: readonly string[];
}

export function orders(fields: Orders): Finding {
  return reply({ ...fields });
}

/** Whether the mod is loaded in this session. */
export function modIsLive({ world, session }: Hook): boolean {
  return world.store.get(`${session}/mod`) !== null;
}
