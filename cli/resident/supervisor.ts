/**
 * Keeps a worker thread answering. Claude Code never restarts a server that hangs, so a handler in a tight loop must
 * cost only the calls that its thread had already begun.
 */
import { failedEvent, type Served } from "../event.ts";
import { type FromWorker, type Job, RETIRED, type ToWorker } from "./messages.ts";

export interface Supervision {
  spawn(): Worker;
  /** How long a job may take in all. */
  limitMs(job: Job): number;
  /** How long a thread may take up no message before new calls go to a fresh one. */
  readonly stallMs: number;
}

export interface Supervisor {
  serve(job: Job): Promise<Served>;
  close(): void;
}

interface Call {
  readonly job: Job;
  readonly dueAt: number;
  resolve(served: Served): void;
}

interface Thread {
  readonly worker: Worker;
  /** The id of the last message that it took up. */
  readonly taken: Int32Array;
  readonly calls: Map<number, Call>;
  ready: boolean;
  /** A message that it should take up soon, and when that was sent. */
  probe?: { readonly id: number; readonly at: number };
}

export function supervise({ spawn, limitMs, stallMs }: Supervision): Supervisor {
  const threads = new Set<Thread>();
  let current: Thread | undefined = start();
  let lastId = 0;
  let watching: number | undefined;

  function start(): Thread {
    const thread: Thread = {
      worker: spawn(),
      taken: new Int32Array(new SharedArrayBuffer(4)),
      calls: new Map(),
      ready: false,
    };
    thread.worker.onmessage = ({ data }: MessageEvent<FromWorker | "ready">) => {
      if (data !== "ready") return finish(thread, data.id, data.served);
      // A message that comes before the thread listens is lost.
      thread.ready = true;
      post(thread, thread.taken);
      for (const [id, { job }] of thread.calls) post(thread, { id, job });
    };
    thread.worker.onerror = (event) => {
      event.preventDefault();
      // One that never came up would fail the same way again, so its calls are not passed on.
      if (thread.ready) retire(thread);
      if (thread === current) current = undefined;
      for (const [id, { job }] of thread.calls) finish(thread, id, failure(job, event.message));
      endIfIdle(thread);
    };
    threads.add(thread);
    return thread;
  }

  function post({ worker, ready }: Thread, message: ToWorker): void {
    if (ready) worker.postMessage(message);
  }

  function send(call: Call): void {
    current ??= start();
    current.calls.set(++lastId, call);
    post(current, { id: lastId, job: call.job });
    watching ??= Number(setInterval(watch, stallMs / 4));
  }

  function finish(thread: Thread, id: number, served: Served): void {
    thread.calls.get(id)?.resolve(served);
    thread.calls.delete(id);
    endIfIdle(thread);
  }

  function endIfIdle(thread: Thread): void {
    if (thread !== current && thread.calls.size === 0 && threads.delete(thread)) thread.worker.terminate();
  }

  /** Gives the thread no more calls, and moves those that it has not begun to another. */
  function retire(thread: Thread): void {
    if (thread !== current) return;
    current = undefined;
    const taken = Atomics.exchange(thread.taken, 0, RETIRED);
    for (const [id, call] of thread.calls) if (id > taken && thread.calls.delete(id)) send(call);
    endIfIdle(thread);
  }

  function watch(): void {
    const now = performance.now();
    for (const thread of threads) {
      for (const [id, { job, dueAt }] of thread.calls) {
        if (now >= dueAt) finish(thread, id, failure(job, `no answer in ${limitMs(job) / 1000} s`));
      }
    }
    if (current?.ready) {
      if (current.probe && Atomics.load(current.taken, 0) >= current.probe.id) current.probe = undefined;
      if (current.probe && now - current.probe.at >= stallMs) retire(current);
      else if (!current.probe && current.calls.size > 0) {
        current.probe = { id: ++lastId, at: now };
        post(current, { id: lastId });
      }
    }
    if (!current?.probe && [...threads].every(({ calls }) => calls.size === 0)) stopWatching();
  }

  function stopWatching(): void {
    clearInterval(watching);
    watching = undefined;
  }

  return {
    serve: (job) => new Promise((resolve) => send({ job, resolve, dueAt: performance.now() + limitMs(job) })),
    close(): void {
      stopWatching();
      for (const { worker } of threads) worker.terminate();
    },
  };
}

function failure({ event }: Job, cause: string): Served {
  return failedEvent(event, `serve ${event}`, cause);
}
