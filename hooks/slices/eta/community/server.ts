/** The community server. Only commands talk to it. */
import { askPostgrest, refusalOf, type Server } from "../../../adapters/postgrest.ts";
import type { Scope } from "../../../kernel/scope.ts";
import { code } from "../../../kernel/text.ts";
import { messageOf } from "../../../kernel/values.ts";
import { BASELINES_KEPT_MS, COMMUNITY_TIMEOUT_MS, MAX_BASELINE_ROWS, UPLOAD_BATCH } from "../limits.ts";
import { options } from "../options.ts";
import { type Baseline, baselineFrom, BASELINES, type CachedBaselines } from "./baselines.ts";
import type { VelocityRecord } from "./records.ts";

export interface Baselines extends CachedBaselines {
  /** Why these are from an old cache, if they are. */
  stale?: string;
}

export interface Upload {
  sent: number;
  /** Records that the server held already. */
  duplicates: number;
  /** Why it stopped early, if it did. */
  stopped?: string;
}

const CONFLICT = 409;
const TOO_MANY = 429;

/** The server that the config names, or null. */
export function configuredServer({ config }: Scope): Server | null {
  const { communityUrl, communityKey } = config.values(options);
  const [url, key] = [communityUrl.trim().replace(/(?:\/rest\/v1)?\/*$/, ""), communityKey.trim()];
  if (url === "") return null;
  if (!/^https?:\/\/[^\s?#@]+$/i.test(url)) {
    throw new Error(
      `Cannot use eta.communityUrl ${code(url.replace(/\/\/.*@/, "//…@"))}: it takes a plain http or https address`,
    );
  }
  if (!/^[!-~]*$/.test(key)) {
    throw new Error("Cannot use eta.communityKey: it holds a space or a character outside ASCII");
  }
  return { url, key, timeoutMs: COMMUNITY_TIMEOUT_MS };
}

export function requiredServer(scope: Scope): Server {
  const server = configuredServer(scope);
  if (server) return server;
  const how = scope.config.withheld(options).communityUrl
    ? "the project's config names one, which waits for `claudetto setup --trust`"
    : `set "eta": { "communityUrl": …, "communityKey": … } in ${scope.world.env.places().claude}/claudetto.jsonc`;
  throw new Error(`Cannot use community baselines without a server: ${how}`);
}

export async function fetchBaselines(server: Server): Promise<Baseline[]> {
  const answer = await askPostgrest(server, "baselines_cache?select=*");
  if (!answer.ok) throw new Error(`Cannot read baselines from ${server.url}: ${refusalOf(answer)}`);
  try {
    return (JSON.parse(answer.body) as unknown[]).slice(0, MAX_BASELINE_ROWS).flatMap((row) => baselineFrom(row) ?? []);
  } catch {
    throw new Error(`Cannot read baselines from ${server.url}: the answer is no JSON list`);
  }
}

/** From the cache while it is fresh, or when the server cannot be asked. */
export async function currentBaselines({ world: { store, clock } }: Scope, server: Server): Promise<Baselines> {
  const saved = store.get<CachedBaselines>(BASELINES);
  const cached = saved?.url === server.url ? saved : null;
  if (cached && Math.abs(clock.now() - cached.fetched_at) < BASELINES_KEPT_MS) return cached;
  try {
    const fresh = { url: server.url, fetched_at: clock.now(), rows: await fetchBaselines(server) };
    store.put(BASELINES, fresh);
    return fresh;
  } catch (error) {
    if (!cached) throw error;
    return { ...cached, stale: messageOf(error) };
  }
}

/**
 * Sends records, and tells `onStored` of each batch that the server now holds. One duplicate fails a whole insert, and
 * asking the server to pass over duplicates needs the right to read its table. So a refused batch is halved.
 */
export async function upload(
  server: Server,
  records: readonly VelocityRecord[],
  onStored: (batch: readonly VelocityRecord[]) => void,
): Promise<Upload> {
  const result: Upload = { sent: 0, duplicates: 0 };
  const send = async (batch: readonly VelocityRecord[]): Promise<void> => {
    const answer = await askPostgrest(server, "velocity_records", batch);
    if (batch.length > 1 && (answer.status === CONFLICT || answer.status === TOO_MANY)) {
      await send(batch.slice(0, batch.length >> 1));
      return await send(batch.slice(batch.length >> 1));
    }
    if (!answer.ok && answer.status !== CONFLICT) throw new Error(refusalOf(answer));
    result[answer.ok ? "sent" : "duplicates"] += batch.length;
    onStored(batch);
  };
  try {
    for (let from = 0; from < records.length; from += UPLOAD_BATCH) {
      await send(records.slice(from, from + UPLOAD_BATCH));
    }
  } catch (error) {
    result.stopped = messageOf(error);
  }
  return result;
}
