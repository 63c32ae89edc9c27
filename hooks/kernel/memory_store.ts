import { type Records, STORE_FORMAT, type StorePort } from "./ports/store.ts";
import { redactValue } from "./redact.ts";
import type { Fields } from "./values.ts";

/**
 * A store that keeps its writes in memory, for replays and dry runs. A value that it was not given is read from
 * `beneath`, so a dry run sees the user's trust and pause and changes neither.
 */
export function memoryStore(beneath?: StorePort): StorePort {
  const logs = new Map<string, string[]>();
  const values = new Map<string, string>();
  const claims = new Set<string>();
  const names = (): string[] => [...logs.keys(), ...values.keys(), ...claims];
  return {
    append(log, records): void {
      const lines = [records].flat().map((record) => JSON.stringify({ v: STORE_FORMAT, ...redactValue(record) }));
      logs.set(log, (logs.get(log) ?? []).concat(lines));
    },
    records<T = Fields>(log: string, offset = 0): Records<T> {
      const lines = logs.get(log) ?? [];
      return { records: lines.slice(offset).map((line) => JSON.parse(line)), offset: lines.length, skipped: 0 };
    },
    get: (name) => values.has(name) ? JSON.parse(values.get(name)!) : beneath?.get(name) ?? null,
    put: (name, value) => void values.set(name, JSON.stringify(redactValue(value ?? null))),
    claim: (name) => !claims.has(name) && Boolean(claims.add(name)),
    remove(name): void {
      for (const known of names().filter((known) => known === name || known.startsWith(`${name}/`))) {
        for (const kind of [logs, values, claims]) kind.delete(known);
      }
    },
    list(folder): string[] {
      const inside = names().filter((name) => name.startsWith(`${folder}/`));
      return [...new Set(inside.map((name) => name.slice(folder.length + 1).split("/")[0]))].sort();
    },
    prune: () => {},
    fault: () => null,
  };
}
