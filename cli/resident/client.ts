/** Talks to `claudetto serve` as Claude Code's `mcp_tool` hooks do, for `doctor` and the tests. */
import type { Fields } from "../../hooks/kernel/values.ts";
import type { Launch } from "../../hooks/adapters/process.ts";

export interface ToolResult {
  readonly content: readonly { readonly text: string }[];
  readonly isError?: boolean;
}

export interface Connection extends AsyncDisposable {
  readonly pid: number;
  /** Gives the result or the protocol's error. Rejects once the server has ended. */
  request(method: string, params?: object): Promise<unknown>;
}

/** A hook's `input` as the client fills it in: each `${field}` as a string, and empty when it is absent. */
export function fillInput(input: Fields, payload: object): Record<string, string> {
  const text = (value: unknown): string => typeof value === "string" ? value : JSON.stringify(value) ?? "";
  const fill = (template: unknown): string =>
    text(template).replace(/\$\{(\w+)\}/g, (_, name) => text((payload as Fields)[name]));
  return Object.fromEntries(Object.entries(input).map(([name, template]) => [name, fill(template)]));
}

/** Starts a server and greets it. With `timeoutMs`, one that takes longer over any request is killed. */
export async function connect(
  { program, timeoutMs, ...launch }: Omit<Launch, "stdin" | "timeoutMs"> & { timeoutMs?: number },
): Promise<Connection> {
  const child = new Deno.Command(program, { ...launch, clearEnv: true, stdin: "piped", stdout: "piped" }).spawn();
  const writer = child.stdin.getWriter();
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let lastId = 0;

  async function listen(): Promise<void> {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      for (const { id, result, error } of lines.filter((line) => line[0] === "{").map((line) => JSON.parse(line))) {
        waiting.get(id)?.resolve(result ?? error);
        waiting.delete(id);
      }
    }
    for (const { reject } of waiting.values()) reject(new Error("the server ended with no answer"));
  }
  const listening = listen();
  const send = (message: object): Promise<void> =>
    writer.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  const request = (method: string, params?: object): Promise<unknown> => {
    const deadline = timeoutMs && setTimeout(() => child.kill("SIGKILL"), timeoutMs);
    return new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params }).catch(reject);
    }).finally(() => clearTimeout(deadline));
  };

  const clientInfo = { name: "claudetto", version: "0" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await send({ method: "notifications/initialized" });
  return {
    pid: child.pid,
    request,
    async [Symbol.asyncDispose](): Promise<void> {
      await writer.close().catch(() => {});
      await Promise.all([listening, child.status]);
    },
  };
}
