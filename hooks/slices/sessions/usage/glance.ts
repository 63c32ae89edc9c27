/** Most of a transcript's bytes are results and copies of requests. This tells them by their start, undecoded. */
import type { RawLine } from "../../../adapters/lines.ts";
import { ALWAYS_PARSED_BYTES, GLANCE_BYTES } from "../limits.ts";

const BULKY = ["api-request", "api-request-blob", "api-request-shape", "file-history-snapshot"];

/** The kinds of line that Claude Code writes. */
export const KINDS: ReadonlySet<unknown> = new Set([
  ...BULKY,
  ...["user", "assistant", "system", "attachment", "progress", "summary", "queue-operation", "last-prompt", "mode"],
  ...["tools-used", "call-started", "api-request-route", "atis-latch", "cost-state", "permission-mode", "tag"],
  ...["custom-title", "ai-title", "agent-name", "agent-color", "agent-setting", "pr-link", "worktree-state"],
  ...["file-history-delta", "attribution-snapshot", "content-replacement", "bridge-session", "fork-context-ref"],
]);

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);
const [OPEN, CLOSE, LIST_END, QUOTE, BACKSLASH, RETURN, SPACE, TAG] = bytesOf('{}]"\\\r <');
const OWN_KINDS = BULKY.map((kind) => bytesOf(`{"type":"${kind}"`));
const FROM_USER = bytesOf('{"role":"user"');
const ATTACHMENT = bytesOf('"attachment":{"type":"');
const SKILL_LISTING = bytesOf('{"type":"skill_listing"');
/** A slash command's tags open within this many bytes of its message. */
const TAG_BYTES = 64;

/** Whether `wanted` stands at `at`, spaces aside. */
function holds(bytes: Uint8Array, at: number, wanted: Uint8Array): boolean {
  for (let i = 0; i < wanted.length; i++) {
    if (bytes[at] === SPACE) at++;
    if (bytes[at++] !== wanted[i]) return false;
  }
  return true;
}

/** A line that is torn mostly ends inside a text, where a quote has a backslash before it. */
function endsWhole(bytes: Uint8Array, stop: number): boolean {
  const last = bytes[stop - 1] === RETURN ? stop - 2 : stop - 1;
  const before = bytes[last - 1];
  return bytes[last] === CLOSE &&
    (before === QUOTE ? bytes[last - 2] !== BACKSLASH : before === CLOSE || before === LIST_END);
}

/** Whether a line surely says nothing of usage, and ends as a whole one does. Any other has to be parsed. */
export function isBulk({ bytes, start, stop }: RawLine): boolean {
  if (stop - start <= ALWAYS_PARSED_BYTES || bytes[start] !== OPEN || !endsWhole(bytes, stop)) return false;
  if (OWN_KINDS.some((kind) => holds(bytes, start, kind))) return true;
  let inner = start + 1;
  while (bytes[inner] !== OPEN) if (++inner > start + GLANCE_BYTES) return false;
  if (holds(bytes, inner, FROM_USER)) return !bytes.subarray(inner, inner + TAG_BYTES).includes(TAG);
  return holds(bytes, inner - '"attachment":'.length, ATTACHMENT) && !holds(bytes, inner, SKILL_LISTING);
}
