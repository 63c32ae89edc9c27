/** Reads one transcript into rows of calls and a few facts. */
import { CHUNK_BYTES, rawLinesFrom } from "../../../adapters/lines.ts";
import { type Scanned, stampOf } from "../../../adapters/scan_cache.ts";
import { objectsIn, textIn } from "../../../adapters/transcript_lines.ts";
import { quickNumber } from "../../../kernel/hash.ts";
import { type Fields, isFields, once, parseFields, textOf } from "../../../kernel/values.ts";
import { agentOf, contextOf, nameOf, textsIn, tokensOf } from "../lines.ts";
import { isBulk, KINDS } from "./glance.ts";
import { COLUMNS, type Facts, FAST, MODEL, SIDECHAIN, sizeAt, type Skipped } from "./rows.ts";

export type Scan = Scanned<Facts>;

const SKILL_NAME = /^\/?([\w.:-]{1,100})$/;
const buffer = once(() => new Uint8Array(CHUNK_BYTES));

class Reading {
  readonly rows: number[] = [];
  readonly models = new Map<unknown, number>();
  readonly limitHits: number[] = [];
  readonly offered = new Map<string, number>();
  readonly used = new Map<string, number>();
  readonly skipped: Skipped = { torn: 0, huge: 0, unknown: 0, unreadable: 0 };
  /** The response in the last row. */
  private last = { id: "", request: "", side: 0 };

  constructor(private readonly path: string) {}

  addLine(line: Fields): void {
    const { message, attachment, data } = line;
    if (isFields(message) && isFields(message.usage)) return this.addResponse(line, message, message.usage);
    if (!KINDS.has(line.type)) this.skipped.unknown++;
    else if (line.type === "progress" && isFields(data) && isFields(data.message)) {
      // A subagent's response, echoed in its parent's transcript.
      if (data.message.type === "assistant") this.addLine({ ...line, ...data.message, isSidechain: true });
    } else if (isFields(attachment) && attachment.type === "skill_listing") {
      for (const name of textsIn(attachment.names)) noteSkill(this.offered, name, line);
    } else if (line.type === "user" && isFields(message)) {
      noteSkill(this.used, /<command-name>([^<]*)/.exec(textIn(message.content).slice(0, 400))?.[1], line);
    }
  }

  private addResponse(line: Fields, message: Fields, usage: Fields): void {
    if (line.error === "rate_limit" && timeOf(line)) this.limitHits.push(timeOf(line));
    for (const { name, input } of objectsIn(message.content)) {
      if (name === "Skill" && isFields(input)) noteSkill(this.used, input.skill, line);
    }
    const id = textOf(message.id) || `${this.path} ${this.rows.length}`;
    this.addCall(line, id, message.model, usage);
    objectsIn(usage.iterations).forEach((step, i) => {
      // An advisor's tokens are not in the response's own counts.
      if (step.type === "advisor_message") this.addCall(line, `${id} ${i}`, step.model, step);
    });
  }

  private addCall(line: Fields, id: string, model: unknown, usage: Fields): void {
    const tokens = tokensOf(usage);
    if (!tokens) return void this.skipped.torn++;
    const size = contextOf(tokens) + tokens.output;
    // The client writes its own errors as responses with no tokens.
    if (size === 0) return;
    const { rows, models, last } = this;
    // Some gateways give no request id, and one message id to every response.
    const request = textOf(line.requestId) || textOf(line.requestRef) ||
      `${textOf(line.sessionId)} ${textOf(line.timestamp)}`;
    const side = line.isSidechain === true ? SIDECHAIN : 0;
    // The lines of one response mostly follow each other, and folding them here keeps the cache small.
    if (id === last.id && request === last.request && side === last.side) {
      if (size <= sizeAt(rows, rows.length - COLUMNS)) return;
      rows.length -= COLUMNS - MODEL;
    } else {
      const time = timeOf(line);
      if (Number.isNaN(time)) return void this.skipped.torn++;
      this.last = { id, request, side };
      rows.push(quickNumber(id), quickNumber(request), time);
    }
    if (!models.has(model)) models.set(model, models.size);
    const { input, output, cacheWrite, cacheWriteHour, cacheRead } = tokens;
    const flags = side | (usage.speed === "fast" ? FAST : 0);
    rows.push(models.get(model)!, flags, input, output, cacheWrite, cacheWriteHour, cacheRead);
  }
}

function timeOf({ timestamp }: Fields): number {
  return Date.parse(textOf(timestamp) ?? "");
}

function noteSkill(times: Map<string, number>, name: unknown, line: Fields): void {
  const skill = SKILL_NAME.exec(textOf(name) ?? "")?.[1];
  if (skill) times.set(skill, Math.max(times.get(skill) ?? 0, timeOf(line) || 0));
}

export function scanTranscript(path: string): Scan {
  const reading = new Reading(path);
  const decoder = new TextDecoder();
  const { skipped } = reading;
  let stamp: string | null = null;
  let agent: string | null = null;
  try {
    stamp = stampOf(path).stamp;
    agent = agentOf(path);
    for (const raw of rawLinesFrom(path, 0, buffer())) {
      if (raw.whole && isBulk(raw)) continue;
      const text = decoder.decode(raw.bytes.subarray(raw.start, raw.stop));
      const line = parseFields(text);
      if (line) reading.addLine(line);
      else if (raw.overlong) skipped.huge++;
      else if (text.trim() !== "") skipped.torn++;
    }
  } catch {
    skipped.unreadable++;
    stamp = null;
  }
  const { rows, models, limitHits, offered, used } = reading;
  return {
    stamp,
    numbers: new Float64Array(rows),
    facts: {
      agent,
      models: Array.from(models.keys(), nameOf),
      limitHits,
      offered: [...offered],
      used: [...used],
      skipped,
    },
  };
}
