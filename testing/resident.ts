/** The resident server of the compiled binary, called as the hooks of `setup --resident` call it. */
import { connect, type Connection, fillInput, type ToolResult } from "../cli/resident/client.ts";
import { HOOK_INPUT } from "../hooks/slices/setup/registrations.ts";
import { BINARY } from "../scripts/repo.ts";

export interface Resident extends Connection {
  hook(payload: object): Promise<ToolResult>;
}

export function onTheWire(payload: object): Record<string, string> {
  return fillInput(HOOK_INPUT, payload);
}

export async function startResident(cwd: string, env: Readonly<Record<string, string>>): Promise<Resident> {
  const server = await connect({ program: BINARY, args: ["serve"], cwd, env });
  const hook = (payload: object): Promise<ToolResult> =>
    server.request("tools/call", { name: "hook", arguments: onTheWire(payload) }) as Promise<ToolResult>;
  return { ...server, hook };
}
