/** A Markdown file of the store, read as people type it: keys in any case, and lists with or without brackets. */
import { readFrontMatter } from "../../../kernel/front_matter.ts";
import { textOf } from "../../../kernel/values.ts";
import type { Store } from "./store.ts";

export interface Document {
  readonly file: string;
  /** With LF line endings. Empty when the file is missing. */
  readonly text: string;
  readonly body: string;
  readonly bodyLine: number;
  /** Why it has no front matter that can be read. */
  readonly fault?: string;
  /** Empty when the key is missing, or holds no text. */
  value(key: string): string;
  list(key: string): string[];
}

export function readDocument(store: Store, file: string): Document {
  return parseDocument(file, store.read(file));
}

export function parseDocument(file: string, saved: string | null): Document {
  const text = (saved ?? "").replace(/\r\n?/g, "\n");
  const { fields, body, bodyLine, fault } = readFrontMatter(text);
  const values = new Map(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
  const absent = saved === null ? "the file is missing" : bodyLine === 1 && "it has no front matter";
  return {
    file,
    text,
    body,
    bodyLine,
    fault: fault ? `${file}:${fault.line}: ${fault.text}` : absent ? `${file}: ${absent}` : undefined,
    value: (key) => textOf(values.get(key))?.trim() ?? "",
    list(key): string[] {
      const value = values.get(key) ?? [];
      const items = Array.isArray(value)
        ? value
        : (textOf(value) ?? JSON.stringify(value)).split(/,(?![^{}]{0,300}\})/);
      return items.map((item) => (textOf(item) ?? JSON.stringify(item)).trim()).filter(Boolean);
    },
  };
}
