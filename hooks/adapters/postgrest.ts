/** Requests to a PostgREST server, such as a Supabase project's. */
import { oneLine } from "../kernel/text.ts";
import { messageOf, parseFields, textOf } from "../kernel/values.ts";

export interface Server {
  /** Without a trailing slash. */
  readonly url: string;
  readonly key: string;
  readonly timeoutMs: number;
}

export interface Answer {
  readonly ok: boolean;
  readonly status: number;
  readonly body: string;
}

/** A GET of `path` under `/rest/v1/`, or with `rows` a POST. Throws only when no answer comes. */
export async function askPostgrest(
  { url, key, timeoutMs }: Server,
  path: string,
  rows?: readonly object[],
): Promise<Answer> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(`${url}/rest/v1/${path}`, {
      method: rows ? "POST" : "GET",
      headers: {
        ...key && { apikey: key, authorization: `Bearer ${key}` },
        ...rows && { "content-type": "application/json", prefer: "return=minimal" },
      },
      body: rows && JSON.stringify(rows),
      // A redirect would hand the key and the rows to a server that the user never named.
      redirect: "manual",
      signal,
    });
    return { ok: response.ok, status: response.status, body: await response.text() };
  } catch (error) {
    const why = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : messageOf((error as Error).cause ?? error);
    throw new Error(`Cannot reach ${url}: ${oneLine(why.replace(/^error sending request[^)]*\): /, ""))}`);
  }
}

/** A refusal in words. */
export function refusalOf({ status, body }: Answer): string {
  const said = textOf(parseFields(body)?.message);
  return `the server answered ${status}${said ? ` (${oneLine(said)})` : ""}`;
}
