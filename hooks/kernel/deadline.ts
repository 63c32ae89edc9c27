const FIRST_MS = 200;
/** A longer delay overflows, and fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Calls `late` after `ms`, unless the returned function is called first.
 *
 * On Deno 2 the first `setTimeout` loads Node's timers, at a cost of several milliseconds. A signal's timeout does not,
 * but stays in memory until it is due. So a signal waits out the first stretch, in which nearly all work ends.
 */
export function deadline(ms: number, late: () => void): () => void {
  const signal = AbortSignal.timeout(Math.min(Math.ceil(ms), FIRST_MS));
  let timer: number | undefined;
  const waitOn = (): void => {
    timer = Number(setTimeout(late, Math.min(Math.max(ms - FIRST_MS, 0), MAX_DELAY_MS)));
  };
  signal.addEventListener("abort", waitOn);
  return () => timer === undefined ? signal.removeEventListener("abort", waitOn) : clearTimeout(timer);
}
