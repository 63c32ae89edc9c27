/** Prices the parts of a request: each costs what the token count drops by when it is left out. */
import { Lexer } from "marked";
import { type Block, blocksOf, type Content, type MessagesBody } from "../sandbox/messages.ts";

/** A tool, a block, or a section of a long block. */
export interface Part {
  name: string;
  characters: number;
  /** Null for a part that is listed but not counted. */
  tokens: number | null;
}

/** A request's tokens, and its parts from the dearest down. */
export interface Prices {
  model: string;
  tokens: number;
  parts: Part[];
}

/** Asks the API for a request's token count. */
export type Counter = (body: MessagesBody) => Promise<number>;

const MAX_COUNTED_PARTS = 64;
const SECTION_ABOVE_CHARS = 2000;
const ATTEMPTS = 4;
const FIRST_WAIT_MS = 500;
const COUNT_TIMEOUT_MS = 30_000;

interface Removable {
  name: string;
  characters: number;
  without(): MessagesBody;
}

/** Counts the whole request, then the request without each of its largest parts in turn. */
export async function priceRequest(request: MessagesBody, count: Counter): Promise<Prices> {
  // `count_tokens` refuses the fields that only steer generation.
  const { model, messages, system, tools, thinking } = request;
  const body = { model, messages, system, tools, thinking };
  const tokens = await count(body);
  const parts: Part[] = [];
  for (const { without, ...part } of partsOf(body).sort((a, b) => b.characters - a.characters)) {
    parts.push({ ...part, tokens: parts.length < MAX_COUNTED_PARTS ? tokens - await count(without()) : null });
  }
  return { model, tokens, parts: parts.sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1)) };
}

/** A counter that asks `upstream`, and waits out a rate limit. */
export function counterFor(upstream: string, headers: Headers): Counter {
  return async (body) => {
    for (let attempt = 1;; attempt++) {
      const response = await fetch(`${upstream}/v1/messages/count_tokens`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
        redirect: "error",
        signal: AbortSignal.timeout(COUNT_TIMEOUT_MS),
      });
      if (response.ok) return (await response.json()).input_tokens;
      const why = `${upstream} answered ${response.status}: ${(await response.text()).slice(0, 300)}`;
      if (response.status !== 429 || attempt === ATTEMPTS) throw new Error(`Cannot count tokens: ${why}`);
      await new Promise((resolve) => setTimeout(resolve, FIRST_WAIT_MS * 2 ** (attempt - 1)));
    }
  };
}

function partsOf(body: MessagesBody): Removable[] {
  const tools = (body.tools ?? []).map((tool) => ({
    name: `tool ${tool.name}`,
    characters: JSON.stringify(tool).length,
    without: () => ({ ...body, tools: body.tools!.filter((other) => other !== tool) }),
  }));
  const system = textParts("system", body.system, (system) => ({ ...body, system }));
  const messages = body.messages.flatMap((message, index) =>
    textParts(`${message.role} message ${index + 1}`, message.content, (blocks) => {
      // The API refuses an empty message.
      const content = blocks.length > 0 ? blocks : ".";
      return { ...body, messages: body.messages.with(index, { ...message, content }) };
    })
  );
  return [...tools, ...system, ...messages];
}

function textParts(
  place: string,
  content: Content | undefined,
  rebuild: (blocks: Block[]) => MessagesBody,
): Removable[] {
  const blocks = blocksOf(content);
  return blocks.flatMap((block, index) => {
    const sections = block.text ? sectionsOf(block.text) : [];
    return sections.map((section, at) => ({
      name: `${place}: ${titleOf(section)}`,
      characters: section.length,
      without() {
        const text = sections.toSpliced(at, 1).join("");
        return rebuild(text.trim() ? blocks.with(index, { ...block, text }) : blocks.toSpliced(index, 1));
      },
    }));
  });
}

function sectionsOf(text: string): string[] {
  if (text.length <= SECTION_ABOVE_CHARS) return [text];
  const sections = [""];
  // Markdown would take a wrapping tag, and the heading under it, for one block of HTML.
  const lexer = new Lexer();
  lexer.options.tokenizer!.html = () => undefined;
  for (const token of lexer.lex(text)) {
    if (token.type === "heading" && sections.at(-1)!.trim()) sections.push("");
    sections[sections.length - 1] += token.raw;
  }
  return sections;
}

function titleOf(section: string): string {
  const lines = section.split("\n").map((line) => line.trim()).filter(Boolean);
  return (lines.find((line) => !/^<[\w-]+>$/.test(line)) ?? lines[0] ?? "").slice(0, 60);
}
