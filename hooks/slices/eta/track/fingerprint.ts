/** Tells when a command keeps failing in the same way. */
import { quickHash } from "../../../kernel/hash.ts";
import { redact } from "../../../kernel/redact.ts";
import { oneLine } from "../../../kernel/text.ts";
import { ERROR_READ_CHARS, FINGERPRINT_CHARS } from "../limits.ts";

// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

/** An error without what changes from one try to the next. Null when it says no more than its exit code. */
export function fingerprintOf(error: string): { fingerprint: string; error: string } | null {
  const said = redact(error.slice(0, ERROR_READ_CHARS).replace(COLOUR, "")).replace(/^\s*exit code:? -?\d+\.?/i, "")
    .trim();
  if (said === "") return null;
  const shape = said.toLowerCase()
    .replace(/"[^"\n]*"|(?<!\w)'[^'\n]*'|`[^`\n]*`|‘[^’\n]*’/g, "<text>")
    .replace(/\S+/g, (word) => /[/\\]\w/.test(word) ? "<path>" : word)
    .replace(/\b0x[\da-f]+\b|\b(?=[a-f]*\d)[\da-f]{7,}\b|\d+(?:\.\d+)*/g, "<n>")
    .replace(/\s+/g, " ");
  return { fingerprint: quickHash(shape.slice(0, FINGERPRINT_CHARS)), error: oneLine(said, 100) };
}
