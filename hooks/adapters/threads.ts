/** Spreads one function over threads. A compiled binary has one entry, so `mod.ts` picks a thread's code by its name. */

interface Share {
  readonly inputs: readonly string[];
  /** The index of the next input that no thread has taken. */
  readonly next: Int32Array;
}

export interface Spread<T> {
  readonly name: string;
  /** The most threads to use, this one included. */
  readonly threads: number;
  /** The function that the named thread gives to `serveShare`. */
  work(input: string): T;
  onProgress(done: number): void;
}

function* taken({ inputs, next }: Share): Generator<number> {
  for (let i; (i = Atomics.add(next, 0, 1)) < inputs.length;) yield i;
}

/** The result of `work` for each input, in order. */
export async function mapInThreads<T>(inputs: readonly string[], spread: Spread<T>): Promise<T[]> {
  const share: Share = { inputs, next: new Int32Array(new SharedArrayBuffer(4)) };
  const results: T[] = [];
  let starting = Math.min(spread.threads, navigator.hardwareConcurrency, inputs.length) - 1;
  const workers = Array.from(
    { length: starting },
    () => new Worker(Deno.mainModule, { type: "module", name: spread.name }),
  );
  const working: Promise<void>[] = [];
  for (const worker of workers) {
    // What a failed thread had taken is done again below.
    worker.addEventListener("error", (event) => event.preventDefault());
    worker.onmessage = () => {
      starting--;
      working.push(collect(worker, share, results));
    };
  }
  for (const i of taken(share)) {
    results[i] = spread.work(inputs[i]);
    spread.onProgress(i);
    // A message that comes before a thread listens is lost, so each has to be heard first.
    if (starting > 0) await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(working);
  for (const worker of workers) worker.terminate();
  return inputs.map((input, i) => results[i] ?? spread.work(input));
}

function collect<T>(worker: Worker, share: Share, results: T[]): Promise<void> {
  return new Promise((resolve) => {
    worker.addEventListener("error", () => resolve());
    worker.onmessage = ({ data }: MessageEvent<[number, T][]>) => {
      for (const [i, result] of data) results[i] = result;
      resolve();
    };
    worker.postMessage(share);
  });
}

/** The other side of `mapInThreads`. */
export function serveShare(work: (input: string) => unknown): void {
  const parent = globalThis as unknown as Worker;
  parent.onmessage = ({ data }: MessageEvent<Share>) =>
    parent.postMessage(Array.from(taken(data), (i) => [i, work(data.inputs[i])]));
  parent.postMessage("ready");
}
