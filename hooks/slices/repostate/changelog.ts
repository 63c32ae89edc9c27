/** Reads a changelog as Markdown structure. */
import { Lexer, type Token, type Tokens } from "marked";

const FIRST_PART_CHARS = 8_000;

/**
 * The blocks of a text, at least as far as `enough` needs. What matters is at a changelog's top, so a long one is not
 * read to its end.
 */
function blocksUntil(text: string, enough: (blocks: Token[]) => boolean): Token[] {
  for (let length = FIRST_PART_CHARS;; length *= 4) {
    const blocks = new Lexer().blockTokens(text.slice(0, length).replaceAll("\r", "\n"), []);
    if (length >= text.length) return blocks;
    // The last block may be cut short, and so be something else than it seems.
    if (enough(blocks.slice(0, -1))) return blocks.slice(0, -1);
  }
}

function isHeading(block: Token): block is Tokens.Heading {
  return block.type === "heading";
}

/** A heading's words, without the address of a link around them. */
function titleOf({ text }: Tokens.Heading): string {
  return text.slice(0, 1000).replace(/\]\(.*?\)|<.*?>/g, "");
}

/** Where the Unreleased section's blocks start and end. Each is -1 when it is not among `blocks`. */
function unreleasedBounds(blocks: readonly Token[]): [start: number, end: number] {
  const start = blocks.findIndex((block) => isHeading(block) && /^[^a-z\d]*unreleased(?![a-z])/i.test(titleOf(block)));
  if (start < 0) return [-1, -1];
  const depth = Math.max(2, (blocks[start] as Tokens.Heading).depth);
  return [start, blocks.findIndex((block, i) => i > start && isHeading(block) && block.depth <= depth)];
}

/**
 * What the Unreleased section says, as a text to compare. Bullet style, wrapping, blank lines and link definitions
 * make no difference, and a missing section equals an empty one. The text must have LF line endings.
 */
export function unreleasedSection(text: string): string {
  if (!/unreleased/i.test(text)) return "";
  const blocks = blocksUntil(text, (blocks) => unreleasedBounds(blocks)[1] >= 0);
  const [start, end] = unreleasedBounds(blocks);
  return start < 0 ? "" : outline(blocks.slice(start + 1, end < 0 ? undefined : end), "").join("\n");
}

function outline(blocks: readonly Token[], indent: string): string[] {
  return blocks.flatMap((block): string[] => {
    if (block.type === "space" || block.type === "def" || block.type === "hr") return [];
    if (block.type === "list") {
      return (block as Tokens.List).items.flatMap((item) => outline(item.tokens, `${indent}-`));
    }
    if (block.type === "code") return [`${indent}code ${block.text}`];
    const words = isHeading(block) ? `h${block.depth} ${block.text}` : block.raw;
    return [`${indent} ${words.replace(/\s+/g, " ").trim()}`];
  });
}

/** Whether two or more headings name a version. */
export function hasVersionSections(text: string): boolean {
  const enough = (blocks: Token[]): boolean =>
    blocks.filter((block) => isHeading(block) && /\d\.\d/.test(titleOf(block))).length >= 2;
  return enough(blocksUntil(text, enough));
}
