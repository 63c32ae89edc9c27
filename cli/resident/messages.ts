/** What passes between the resident server and the thread that runs the handlers. */
import type { EventName } from "../../hooks/kernel/events.ts";
import type { Fields } from "../../hooks/kernel/values.ts";
import type { Served } from "../event.ts";

export interface Job {
  readonly event: EventName;
  readonly wire: Fields;
}

/**
 * The first message is a shared counter. The thread stores each message's id there as it takes it up, which the server
 * can read even while the thread is stuck. A message without a job only asks for that sign of life.
 */
export type ToWorker = Int32Array | { readonly id: number; readonly job?: Job };

/** In the counter, it tells a thread that its waiting jobs have gone to another, so that none is done twice. */
export const RETIRED = -1;

export interface FromWorker {
  readonly id: number;
  readonly served: Served;
}

/** Answers the server's jobs with `serve`. For a worker thread. */
export function takeJobs(serve: (job: Job) => Promise<Served>): void {
  const thread = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  let taken: Int32Array;
  thread.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
    if (data instanceof Int32Array) return void (taken = data);
    const last = Atomics.load(taken, 0);
    if (last === RETIRED || Atomics.compareExchange(taken, 0, last, data.id) !== last) return;
    if (data.job) thread.postMessage({ id: data.id, served: await serve(data.job) } satisfies FromWorker);
  };
  thread.postMessage("ready");
}
