/** The parts of the Messages API's format that the lab reads. */

/** A content block of any type. */
export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
}

/** The content of a message, a system prompt or a tool result. */
export type Content = string | Block[];

/** The body of a request to `/v1/messages`. */
export interface MessagesBody {
  model: string;
  messages: { role: string; content: Content }[];
  system?: Content;
  tools?: { name: string; description?: string; input_schema?: unknown }[];
  stream?: boolean;
  [field: string]: unknown;
}

/** Content as a list of blocks, whichever way it was spelt. */
export function blocksOf(content: Content | undefined): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content ?? [];
}

/** The text of content, tool results included. */
export function textOf(content: Content | undefined): string {
  return blocksOf(content).map((block) => block.text ?? textOf(block.content)).filter(Boolean).join("\n");
}

/** Whether a parsed body has the shape of a request for a message. */
export function isMessagesBody(body: unknown): body is MessagesBody {
  return Array.isArray((body as MessagesBody | undefined)?.messages);
}

/** An error in the API's own form, which Claude Code shows to its user. */
export function apiError(status: number, type: string, message: string): Response {
  return Response.json({ type: "error", error: { type, message } }, { status });
}
