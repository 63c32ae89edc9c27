import { quickHash } from "../../kernel/hash.ts";
import { type Fields, isFields } from "../../kernel/values.ts";

/** A digest that is the same for two calls that would do the same, as the transcript and as a hook gives them. */
export function callDigest(tool: string, input: Readonly<Fields>): string {
  // A command's caption and time limit are worded anew at each try.
  const essence = typeof input.command === "string" ? { ...input, description: null, timeout: null } : input;
  // Claude Code fills in defaults, such as `replace_all: false`, before a hook sees the call.
  const ordered = (_: string, value: unknown): unknown =>
    isFields(value)
      ? Object.fromEntries(
        Object.entries(value).filter(([, field]) => field !== null && field !== false).sort(([a], [b]) =>
          a < b ? -1 : 1
        ),
      )
      : value;
  return quickHash(JSON.stringify([tool, essence], ordered));
}
