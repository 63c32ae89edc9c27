/** Serves tools over MCP on stdio. This is the only file that imports the SDK. */
import { Buffer } from "node:buffer";
import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import { BUILD } from "#build";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  type CallToolRequest,
  CallToolRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { MAX_PAYLOAD_BYTES } from "../kernel/limits.ts";
import { type Fields, messageOf } from "../kernel/values.ts";
import { writeStdout } from "./stdio.ts";

/** A payload's JSON is quoted once more inside a message, which can double it. */
const MAX_MESSAGE_BYTES = 3 * MAX_PAYLOAD_BYTES;

export interface Tool {
  readonly name: string;
  /** What `tools/list` says of it. Without this the model neither sees nor can call the tool, though hooks can. */
  readonly listing?: { readonly description: string; readonly inputSchema: Fields & { readonly type: "object" } };
  /** Gives the result's text. A thrown error becomes an error result. */
  call(input: Fields): Promise<string>;
}

/** Serves until stdin ends and the calls in flight have been answered. Calls run concurrently. */
export async function serveTools(name: string, tools: readonly Tool[]): Promise<void> {
  // The SDK counts on Node's global, which Deno 1 does not set.
  Object.assign(globalThis, { Buffer });
  const server = new Server({ name, version: BUILD.version }, { capabilities: { tools: {} } });
  const inFlight = new Set<Promise<unknown>>();
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.flatMap(({ name, listing }) => listing ? [{ name, ...listing }] : []),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }: CallToolRequest) => {
    const result = callTool(tools, params.name, params.arguments ?? {});
    inFlight.add(result);
    return result.finally(() => inFlight.delete(result));
  });

  const input = new EventEmitter();
  const output = { write: (text: string) => (writeStdout(text), true) };
  await server.connect(new StdioServerTransport(input as Readable, output as Writable, { maxBufferSize: Infinity }));
  for await (const lines of wholeLines()) input.emit("data", lines);
  // The SDK takes up a request, and sends its response, a few promises later.
  do await Promise.all([...inFlight, new Promise((resolve) => setTimeout(resolve))]); while (inFlight.size > 0);
  await new Promise((resolve) => setTimeout(resolve));
}

async function callTool(
  tools: readonly Tool[],
  name: string,
  input: Fields,
): Promise<{ content: { type: "text"; text: string }[]; isError?: true }> {
  try {
    const tool = tools.find((tool) => tool.name === name);
    if (!tool) throw new Error(`Cannot call ${name}: there is no such tool`);
    return { content: [{ type: "text", text: await tool.call(input) }] };
  } catch (error) {
    return { content: [{ type: "text", text: messageOf(error) }], isError: true };
  }
}

/** Stdin, held back until a line is whole. The SDK copies all that it holds for each piece that it is given. */
async function* wholeLines(): AsyncGenerator<Buffer> {
  const piece = new Uint8Array(256 * 1024);
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for (let length; (length = await Deno.stdin.read(piece)) !== null;) {
    const read = piece.slice(0, length);
    held.push(read);
    heldBytes += length;
    // Such a message cannot be answered, as its id is unread. The client fails the call and starts a new server.
    if (heldBytes > MAX_MESSAGE_BYTES) throw new Error(`Cannot read a message of over ${MAX_MESSAGE_BYTES} bytes`);
    if (!read.includes(10)) continue;
    yield Buffer.concat(held);
    [held, heldBytes] = [[], 0];
  }
}
