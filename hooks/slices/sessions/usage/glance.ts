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
const [OPEN, CLOSE, QUOTE, BACKSLASH, RETURN] = bytesOf('{}"\\\r');
const OWN_KINDS = BULKY.map((kind) => bytesOf(`{"type":"${kind}"`));
const RESULTS = ['"tool_use_id"', '"type":"tool_result"']
  .map((first) => bytesOf(`{"role":"user","content":[{${first}`));
const ATTACHMENT = bytesOf('"attachment":{"type":"');
const SKILL_LISTING = bytesOf('{"type":"skill_listing"');

function holds(bytes: Uint8Array, at: number, wanted: Uint8Array): boolean {
  for (let i = 0; i < wanted.length; i++) if (bytes[at + i] !== wanted[i]) return false;
  return true;
}

/** Whether a line surely says nothing of usage, and ends as a whole one does. Any other has to be parsed. */
export function isBulk({ bytes, start, stop }: RawLine): boolean {
  if (stop - start <= ALWAYS_PARSED_BYTES || bytes[start] !== OPEN) return false;
  const last = bytes[stop - 1] === RETURN ? stop - 2 : stop - 1;
  // Such a line ends with a text field. Inside a text, a quote has a backslash before it.
  if (bytes[last] !== CLOSE || bytes[last - 1] !== QUOTE || bytes[last - 2] === BACKSLASH) {
    return bytes[last] === CLOSE && bytes[last - 1] === CLOSE && isOwnKind(bytes, start);
  }
  if (isOwnKind(bytes, start)) return true;
  let inner = start + 1;
  while (bytes[inner] !== OPEN) if (++inner > start + GLANCE_BYTES) return false;
  if (holds(bytes, inner, RESULTS[0]) || holds(bytes, inner, RESULTS[1])) return true;
  return holds(bytes, inner - '"attachment":'.length, ATTACHMENT) && !holds(bytes, inner, SKILL_LISTING);
}

function isOwnKind(bytes: Uint8Array, start: number): boolean {
  return OWN_KINDS.some((kind) => holds(bytes, start, kind));
}
