import { quickHash } from "../kernel/hash.ts";
import { messageOf } from "../kernel/values.ts";
import type { Host } from "../kernel/world.ts";
import { STALE_LOCK_MS } from "../slices/codegraph/limits.ts";
import type { CodeGraph, Synced, WhenBusy } from "../slices/codegraph/ports.ts";
import { realPathOf } from "./disk.ts";
import { placesOf } from "./host.ts";
import { runProgram, TimeoutError } from "./process.ts";
import { releaseLock, takeLock } from "./store.ts";

const POLL_MS = 50;

export default function codeGraphPort(host: Host): CodeGraph {
  return {
    sync: (root, limitMs, whenBusy) =>
      sync(host, root, Date.now() + limitMs, whenBusy).catch((error): Synced =>
        error instanceof TimeoutError ? { outcome: "late" } : { outcome: "failed", why: messageOf(error) }
      ),
  };
}

async function sync(host: Host, root: string, dueAt: number, whenBusy: WhenBusy): Promise<Synced> {
  const lock = `${placesOf(host).data}/locks/codegraph-${quickHash(realPathOf(root))}`;
  if (!takeLock(lock, STALE_LOCK_MS)) {
    if (whenBusy === "leave" || (whenBusy === "queue" && !takeLock(`${lock}.next`, STALE_LOCK_MS))) {
      return { outcome: "left" };
    }
    try {
      while (!takeLock(lock, STALE_LOCK_MS)) {
        if (Date.now() + POLL_MS >= dueAt) return { outcome: "late" };
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    } finally {
      if (whenBusy === "queue") releaseLock(`${lock}.next`);
    }
  }
  try {
    const env = { CODEGRAPH_TELEMETRY: "0", DO_NOT_TRACK: "1", NO_COLOR: "1" };
    const ran = await runProgram(host, "codegraph", ["sync", "-q"], { cwd: root, timeoutMs: dueAt - Date.now(), env });
    if (!ran) return { outcome: "missing" };
    if (ran.code === 0) return { outcome: "synced" };
    return { outcome: "failed", why: ran.stderr.trim() || ran.stdout.trim() || `it exited with ${ran.code}` };
  } finally {
    releaseLock(lock);
  }
}
