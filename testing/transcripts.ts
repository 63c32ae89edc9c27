/** Transcripts in Claude Code's format, for tests and benchmarks. */
import type { Fields } from "../hooks/kernel/values.ts";

export interface MadeReply {
  readonly id: string;
  readonly at: string;
  readonly model?: string;
  readonly usage?: Fields;
  readonly content?: readonly Fields[];
  /** More fields of the line. */
  readonly line?: Fields;
}

const COMMON = { userType: "external", cwd: "/home/dev/project", version: "2.1.358", gitBranch: "main" };

/** One line of a model's response. It has 1 input, 10 output, 100 cache write and 1,000 cache read tokens. */
export function replyLine({ id, at, model = "claude-opus-4-6", usage, content = [], line }: MadeReply): string {
  const tokens = {
    input_tokens: 1,
    cache_creation_input_tokens: 100,
    cache_read_input_tokens: 1000,
    output_tokens: 10,
  };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content };
  return JSON.stringify({
    parentUuid: crypto.randomUUID(),
    isSidechain: false,
    message: { ...message, usage: { ...tokens, service_tier: "standard", ...usage } },
    requestId: `req_${id}`,
    type: "assistant",
    uuid: crypto.randomUUID(),
    timestamp: at,
    sessionId: "made",
    ...COMMON,
    ...line,
  }) + "\n";
}

/** The line of a prompt or a tool's result. */
export function userLine(at: string, content: unknown, line: Fields = {}): string {
  return JSON.stringify({
    parentUuid: crypto.randomUUID(),
    isSidechain: false,
    type: "user",
    message: { role: "user", content },
    uuid: crypto.randomUUID(),
    timestamp: at,
    ...line,
    sessionId: "made",
    ...COMMON,
  }) + "\n";
}

const SOURCE = '    12→  if (!user.name) throw new Error("Cannot greet: the user has no name");\n'.repeat(1000);

/**
 * Writes sessions of 100 calls under `root` until they hold `bytes`, and gives the number of calls. A call has three
 * lines and a result. `resultBytes` is the mean size of a result, which the client stores twice.
 */
export function writeHistory(root: string, bytes: number, resultBytes: number): number {
  let calls = 0;
  for (let session = 0, written = 0; written < bytes; session++) {
    let text = userLine(new Date().toISOString(), "Fix the greeting.");
    for (let step = 0; step < 100; step++, calls++) {
      const at = new Date(Date.now() - (session % 90) * 86_400_000 - (100 - step) * 1000).toISOString();
      const id = calls.toString(36).padStart(24, "0");
      const result = SOURCE.slice(0, resultBytes * ((calls * 7919) % 200) / 100);
      const blocks = [
        { type: "thinking", thinking: result.slice(0, 200), signature: "c2ln".repeat(resultBytes / 40) },
        { type: "text", text: "Let me read that file." },
        { type: "tool_use", id: `toolu_${id}`, name: "Read", input: { file_path: `/home/dev/project/${step}.ts` } },
      ];
      blocks.forEach((block, i) => text += replyLine({ id, at, content: [block], usage: { output_tokens: 8 + i } }));
      text += userLine(at, [{ tool_use_id: `toolu_${id}`, type: "tool_result", content: result }], {
        toolUseResult: { type: "text", file: { content: result } },
      });
    }
    const encoded = new TextEncoder().encode(text);
    Deno.mkdirSync(`${root}/project-${session % 12}`, { recursive: true });
    Deno.writeFileSync(`${root}/project-${session % 12}/session-${session}.jsonl`, encoded);
    written += encoded.length;
  }
  return calls;
}
