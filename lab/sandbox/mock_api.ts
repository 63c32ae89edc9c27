/** A Messages API on loopback whose model reads its lines from a script. */
import { serveOnLoopback } from "../loopback.ts";
import { apiError, type Block, isMessagesBody, type MessagesBody, textOf } from "./messages.ts";

/** A tool call that the scripted model makes. */
export interface ToolUse {
  name: string;
  input: Record<string, unknown>;
}

/** One answer of the scripted model. */
export interface Turn {
  text?: string;
  /** A list makes parallel calls. */
  tool_use?: ToolUse | ToolUse[];
  /** Fails the request. Claude Code retries most errors and each try takes a turn, so `repeat` it. */
  error?: { status: number; type?: string; message?: string };
  /** The model that the answer claims to come from; by default, the one requested. */
  model?: string;
  usage?: Record<string, unknown>;
  stop_reason?: string;
  /** Keeps the turn for a request whose messages hold this text, such as a subagent's prompt. */
  match?: string;
  repeat?: number;
  delay_ms?: number;
}

/** A request that reached the model. */
export interface ModelRequest {
  body: MessagesBody;
  /** The text of its messages, without the system prompt. */
  text: string;
  system: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** When it came, on the clock of `performance.now()`. */
  at: number;
}

/** A running mock. `requests` grows as they come. */
export interface MockApi extends AsyncDisposable {
  url: string;
  requests: ModelRequest[];
  /** The turns that no request has taken yet. Push to it to extend the script. */
  unplayed: Turn[];
  close(): Promise<void>;
}

/**
 * Serves `turns` in order. A request that offers no tools (a title, a summary) takes only a turn that it matches. A
 * request that finds no turn is answered "ok". `count_tokens` counts four characters as a token.
 */
export function startMockApi(turns: Turn[]): MockApi {
  const unplayed = turns.flatMap((turn) => Array.from({ length: turn.repeat ?? 1 }, () => turn));
  const requests: ModelRequest[] = [];

  async function answer(http: Request): Promise<Response> {
    const { pathname } = new URL(http.url);
    if (!pathname.startsWith("/v1/messages")) return apiError(404, "not_found_error", `No ${pathname} in the mock`);
    const body: unknown = await http.json().catch(() => undefined);
    if (!isMessagesBody(body)) return apiError(400, "invalid_request_error", "The body holds no messages");
    if (pathname.endsWith("/count_tokens")) {
      return Response.json({ input_tokens: Math.ceil(JSON.stringify(body).length / 4) });
    }

    const request = describeRequest(body);
    requests.push(request);
    const next = unplayed.findIndex(({ match }) => match ? request.text.includes(match) : request.tools.length > 0);
    const turn = next === -1 ? { text: "ok" } : unplayed.splice(next, 1)[0];
    if (turn.delay_ms) await new Promise((resolve) => setTimeout(resolve, turn.delay_ms));
    return play(turn, body);
  }

  const server = serveOnLoopback(0, answer);
  return { ...server, requests, unplayed, [Symbol.asyncDispose]: server.close };
}

function describeRequest(body: MessagesBody): ModelRequest {
  return {
    body,
    text: body.messages.map((message) => textOf(message.content)).join("\n"),
    system: textOf(body.system),
    tools: body.tools?.map((tool) => tool.name) ?? [],
    at: performance.now(),
  };
}

function play(turn: Turn, request: MessagesBody): Response {
  if (turn.error) {
    return apiError(turn.error.status, turn.error.type ?? "api_error", turn.error.message ?? "Scripted error");
  }
  const calls = [turn.tool_use ?? []].flat().map((call) => ({ type: "tool_use", id: newId("toolu"), ...call }));
  const content: Block[] = turn.text === undefined ? calls : [{ type: "text", text: turn.text }, ...calls];
  const ending = { stop_reason: turn.stop_reason ?? (calls.length > 0 ? "tool_use" : "end_turn") };
  const head = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model: turn.model ?? request.model,
    usage: { input_tokens: 100, output_tokens: 10, ...turn.usage },
  };
  if (!request.stream) return Response.json({ ...head, content, ...ending });

  const events = [
    { type: "message_start", message: { ...head, content: [], stop_reason: null } },
    ...content.flatMap(blockEvents),
    { type: "message_delta", delta: ending, usage: head.usage },
    { type: "message_stop" },
  ];
  const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(stream, { headers: { "content-type": "text/event-stream" } });
}

function blockEvents(block: Block, index: number): { type: string; [field: string]: unknown }[] {
  const isText = block.type === "text";
  const delta = isText
    ? { type: "text_delta", text: block.text }
    : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  return [
    { type: "content_block_start", index, content_block: { ...block, ...isText ? { text: "" } : { input: {} } } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

/** Random, because a resumed session meets the ids of an earlier mock. */
function newId(kind: string): string {
  return `${kind}_${crypto.randomUUID().replaceAll("-", "").slice(0, 24)}`;
}
