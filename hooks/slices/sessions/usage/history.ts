/** The scans of all transcripts under a folder. Only a file that changed since the last run is read, and then whole. */
import { loadScans, saveScans, type Scans, stampOf } from "../../../adapters/scan_cache.ts";
import { mapInThreads } from "../../../adapters/threads.ts";
import { transcriptsAt } from "../../../adapters/transcript_files.ts";
import type { Cli } from "../../../kernel/command.ts";
import { quickHash } from "../../../kernel/hash.ts";
import { messageOf } from "../../../kernel/values.ts";
import { BYTES_PER_THREAD, MAX_THREADS } from "../limits.ts";
import type { Facts } from "./rows.ts";
import { scanTranscript } from "./scan.ts";

export async function historyAt({ world, terminal }: Cli, root: string, fresh: boolean): Promise<Scans<Facts>> {
  const cache = `${world.env.places().data}/cache/usage-${quickHash(root)}.bin`;
  // Another build may read a line another way.
  const edition = Object.values(world.env.build()).join(" ");
  const saved: Scans<Facts> = fresh ? new Map() : loadScans(cache, edition);
  const paths = transcriptsAt(root);
  let bytes = 0;
  const changed = paths.filter((path) => {
    const { size, stamp } = stampOf(path);
    if (stamp !== null && stamp === saved.get(path)?.stamp) return false;
    bytes += size;
    return true;
  });
  const scanned = await mapInThreads(changed, {
    name: "transcripts",
    threads: Math.min(MAX_THREADS, Math.ceil(bytes / BYTES_PER_THREAD)),
    work: scanTranscript,
    onProgress: (done) => done % 16 === 15 && terminal.progress(`Reading transcripts: ${done} of ${changed.length}`),
  });
  const stale = changed.length > 0 || saved.size !== paths.length;
  changed.forEach((path, i) => saved.set(path, scanned[i]));
  const scans: Scans<Facts> = new Map(paths.map((path) => [path, saved.get(path)!]));
  try {
    if (stale) saveScans(cache, edition, scans);
  } catch (error) {
    terminal.warn(`Cannot save the cache, so the next run reads the transcripts again: ${messageOf(error)}`);
  }
  return scans;
}
