/** Reads the audit log from its end, so that the cost follows what is shown and not the log's size. */
import { linesBackward } from "../../adapters/lines.ts";
import type { Cli } from "../../kernel/command.ts";
import { STORE_FORMAT } from "../../kernel/ports/store.ts";
import { type Fields, parseFields } from "../../kernel/values.ts";
import { AUDIT_LOG, type Entry } from "./entry.ts";
import { type Filter, matches } from "./filter.ts";

/** Hooks that run at once may append out of order, by about as long as one can take. */
const DISORDER_MS = 60_000;
const ALWAYS_THERE = ["time", "session", "cwd", "outcome"];
const TEXTS = [...ALWAYS_THERE, "event", "tool", "command", "file_path", "source", "rule", "reason"];

/** The newest `limit` entries that match, oldest first. A line that is torn or no entry is passed over. */
export function newestEntries({ world }: Cli, filter: Filter, limit: number): Entry[] {
  const [folder, name] = AUDIT_LOG.split("/");
  const setAside = world.store.list(folder).filter((log) => /^\d+$/.test(log.slice(name.length + 1))).reverse();
  // Most lines are calls that passed, and need no parsing when those are not wanted.
  const skipsPassed = filter.rules.length > 0 || filter.outcomes.length > 0 && !filter.outcomes.includes("pass");
  const found: Entry[] = [];
  reading: for (const log of [name, ...setAside]) {
    for (const line of linesBackward(`${world.env.places().data}/${folder}/${log}.jsonl`, Infinity)) {
      const entry = skipsPassed && line.endsWith('"outcome":"pass"}') ? null : entryOf(parseFields(line));
      if (!entry) continue;
      if (Date.parse(entry.time) < filter.since - DISORDER_MS) break reading;
      if (matches(entry, filter) && found.push(entry) >= limit) break reading;
    }
  }
  return found.reverse();
}

function entryOf(record: Fields | null): Entry | null {
  const fits = (key: string): boolean =>
    typeof record![key] === "string" || !(key in record!) && !ALWAYS_THERE.includes(key);
  return record?.v === STORE_FORMAT && TEXTS.every(fits) ? record as unknown as Entry : null;
}
