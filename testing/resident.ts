/** Talks to `claudetto serve` as Claude Code's `mcp_tool` hooks do. */
import { PAYLOAD_FIELDS } from "../hooks/kernel/payload.ts";
import type { Fields } from "../hooks/kernel/values.ts";
import { BINARY } from "../scripts/repo.ts";

export interface ToolResult {
  readonly content: readonly { readonly text: string }[];
  readonly isError?: boolean;
}

export interface Resident extends AsyncDisposable {
  readonly pid: number;
  request(method: string, params?: object): Promise<unknown>;
  hook(payload: object): Promise<ToolResult>;
}

/** A payload as the client sends it: each registered field as a string, and empty when it is absent. */
export function onTheWire(payload: object): Record<string, string> {
  const text = (value: unknown): string => typeof value === "string" ? value : JSON.stringify(value) ?? "";
  return Object.fromEntries(PAYLOAD_FIELDS.map((name) => [name, text((payload as Fields)[name])]));
}

export async function startResident(cwd: string, env: Readonly<Record<string, string>>): Promise<Resident> {
  const options: Deno.CommandOptions = { args: ["serve"], cwd, env, clearEnv: true, stdin: "piped", stdout: "piped" };
  const child = new Deno.Command(BINARY, options).spawn();
  const writer = child.stdin.getWriter();
  const waiting = new Map<number, (result: unknown) => void>();
  let lastId = 0;

  async function listen(): Promise<void> {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      for (const { id, result, error } of lines.map((line) => JSON.parse(line))) {
        waiting.get(id)?.(result ?? error);
        waiting.delete(id);
      }
    }
  }
  const listening = listen();
  const send = (message: object): Promise<void> =>
    writer.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  const request = (method: string, params?: object): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params }).catch(reject);
    });

  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "0" },
  });
  await send({ method: "notifications/initialized" });
  return {
    pid: child.pid,
    request,
    hook: (payload) => request("tools/call", { name: "hook", arguments: onTheWire(payload) }) as Promise<ToolResult>,
    async [Symbol.asyncDispose](): Promise<void> {
      await writer.close();
      await Promise.all([listening, child.status]);
    },
  };
}
