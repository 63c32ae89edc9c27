/** The YAML front matter of a Markdown file. */
import { isMap, isScalar, parseDocument } from "yaml";
import { MAX_FRONT_MATTER_CHARS } from "./limits.ts";
import { lineAt } from "./text.ts";
import { type Fields, isFields, messageOf } from "./values.ts";

export interface FrontMatter {
  /** Each scalar is the text that was typed, so `1.10` and `true` stay as they are. Empty after a fault. */
  readonly fields: Fields;
  readonly body: string;
  /** The line on which the body starts. */
  readonly bodyLine: number;
  readonly fault?: { readonly line: number; readonly text: string };
}

const BLOCK = /^(\ufeff?\s*---[ \t]*\r?\n)([^]*?)(?:(?<=\n)---[ \t]*(?:\r?\n|$)|($))/;

/** A file without front matter has no fields and no fault. */
export function readFrontMatter(text: string): FrontMatter {
  const [block, opening, yaml, unclosed] = BLOCK.exec(text) ?? [""];
  if (!block) return { fields: {}, body: text, bodyLine: 1 };
  const rest = { body: text.slice(block.length), bodyLine: lineAt(text, block.length) };
  const faulty = (offset: number, why: string): FrontMatter => ({
    ...rest,
    fields: {},
    fault: { line: lineAt(text, opening.length + offset), text: `the front matter ${why}` },
  });
  if (unclosed !== undefined) return faulty(-1, "has no closing ---");
  if (yaml.length > MAX_FRONT_MATTER_CHARS) return faulty(0, `is over ${MAX_FRONT_MATTER_CHARS} characters`);
  const document = parseDocument(yaml, { schema: "failsafe", prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) return faulty(error.pos[0], `is not YAML: ${error.message}`);
  try {
    const fields: unknown = document.toJS() || {};
    return isFields(fields) ? { ...rest, fields } : faulty(0, "is not a list of `key: value` lines");
  } catch (error) {
    return faulty(0, `is not YAML: ${messageOf(error)}`);
  }
}

/** The text with one word as the value of `key`, and every other byte kept. Unchanged when it has no such key. */
export function withField(text: string, key: string, word: string): string {
  const [, opening = "", yaml = ""] = BLOCK.exec(text) ?? [];
  const { contents, errors } = parseDocument(yaml, { schema: "failsafe" });
  if (errors.length > 0 || !isMap(contents)) return text;
  const value = contents.items.find((pair) => String(pair.key).toLowerCase() === key)?.value;
  if (!isScalar(value)) return text;
  const [start, end] = value.range.map((offset) => opening.length + offset);
  const [before, after] = [text.slice(0, start), text.slice(end)];
  return `${before}${before.endsWith(":") ? " " : ""}${word}${after.startsWith("#") ? " " : ""}${after}`;
}
