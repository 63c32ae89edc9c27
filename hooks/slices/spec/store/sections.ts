import { Lexer } from "marked";
import type { Document } from "./document.ts";

export interface Section {
  readonly title: string;
  readonly depth: number;
  readonly line: number;
  /** What follows the heading, up to the next one that is no deeper. */
  readonly text: string;
  /** The title of the `##` section that it lies in. */
  readonly under?: string;
}

/** A heading in a code block or a comment is none. */
export function sectionsOf({ body, bodyLine }: Document): Section[] {
  const headings: (Omit<Section, "text"> & { start: number; end: number })[] = [];
  let [end, line, counted] = [0, bodyLine, 0];
  let under: string | undefined;
  for (const block of new Lexer().blockTokens(body, [])) {
    const start = Math.max(end, body.indexOf(block.raw, end));
    end = start + block.raw.length;
    if (block.type !== "heading") continue;
    for (; counted < start; counted++) if (body[counted] === "\n") line++;
    const title = (block.text as string).trim();
    if (block.depth <= 2) under = title;
    headings.push({ title, depth: block.depth, line, under, start, end });
  }
  return headings.map(({ start: _, end, ...heading }, i) => {
    while (headings[++i]?.depth > heading.depth);
    return { ...heading, text: body.slice(end, headings[i]?.start).trim() };
  });
}

export function isTitled(title: string | undefined, wanted: string): boolean {
  return title?.replace(/[*_:]/g, "").trim().toLowerCase() === wanted.toLowerCase();
}

export function sectionText(document: Document, wanted: string): string | undefined {
  return sectionsOf(document).find(({ title }) => isTitled(title, wanted))?.text;
}
