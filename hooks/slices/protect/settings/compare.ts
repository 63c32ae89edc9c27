/** Says in words how a change may loosen a file's settings. */
import { type Change, quoted } from "../change.ts";
import { MAX_FILE_BYTES } from "../limits.ts";
import { type Difference, differences, type Leaf, leavesOf, lineLeaves } from "./leaves.ts";

export interface Scrutiny {
  /** For a file that holds other things too: which settings count, and the words of a command that may touch them. */
  readonly part?: { has(keys: readonly string[]): boolean; readonly words: RegExp };
  /** Picks the differences that may loosen. */
  loose(all: readonly Difference[], before: readonly Leaf[]): readonly Difference[];
}

/** A clause such as "deletes it", or nothing when the change is known to be harmless or stricter. */
export async function loosening(
  { path, before, after, words, renamed }: Change,
  { part, loose }: Scrutiny,
): Promise<string | undefined> {
  if (renamed) return;
  if (before === undefined) return `it is over ${MAX_FILE_BYTES.toLocaleString("en")} bytes, and was not compared`;
  if (after === undefined) {
    const mayTouch = before !== null && (part?.words.test(words ?? "") ?? true);
    return mayTouch ? "what it will hold is only known when the command runs" : undefined;
  }
  if ((after?.length ?? 0) > MAX_FILE_BYTES) return "the new text is too large to compare";
  const texts = [before ?? "", after ?? ""];
  const parsed = await Promise.all(texts.map((text) => text.trim() === "" ? [] : leavesOf(path, text)));
  // A manifest that does not parse stops every tool, so it hides nothing.
  if (part && parsed.includes(null)) return;
  const [then, now] = (parsed.includes(null) ? texts.map(lineLeaves) : parsed as Leaf[][])
    .map((leaves) => part ? leaves.filter(([keys]) => part.has(keys)) : leaves);
  const [first, ...others] = loose(differences(then, now), then);
  if (!first) return;
  return after === null
    ? "the file is removed"
    : described(first) + (others.length > 0 ? `, and ${others.length} more` : "");
}

function described({ keys, gone, come, isNew }: Difference): string {
  const name = keys.length > 0 ? quoted(keys.filter(Boolean).join(".")) : "it";
  if (gone.length === 0) {
    return `${name} ${isNew && keys.length > 0 ? "is set to" : "gains"} ${quoted(come.join(", "))}`;
  }
  if (come.length === 0) return `${name} loses ${quoted(gone.join(", "))}`;
  return `${name} goes from ${quoted(gone.join(", "))} to ${quoted(come.join(", "))}`;
}
