/**
 * Changes a JSON text to hold another value, leaving each part that stays as it was typed. jsonc-parser's `modify`
 * would reformat the neighbours of an edit.
 */
import { type Node, parseTree } from "jsonc-parser";
import { isFields } from "../../kernel/values.ts";

interface Style {
  readonly eol: string;
  /** One level of indentation. Empty in a text that is all on one line. */
  readonly step: string;
}

/** A property or an item, with the blanks before it. */
interface Part {
  readonly lead: string;
  readonly text: string;
}

const SHORT_LIST_CHARS = 64;

/** `text` must be a JSON object, after any byte-order mark, or blank. */
export function respell(text: string, value: unknown): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const root = parseTree(text.replace(/^\ufeff/, " "));
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? (root?.children?.length && !/\n./.test(text.trim()) ? "" : "  ");
  if (!root) return `${text.startsWith("\ufeff") ? "\ufeff" : ""}${spell(value, "", { eol, step })}${eol}`;
  return text.slice(0, root.offset) + respellNode(text, root, value, { eol, step }) + text.slice(endOf(root));
}

/** Whether two JSON values are equal, whatever the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (!isFields(a) || !isFields(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function respellNode(text: string, node: Node, value: unknown, style: Style): string {
  const typed = text.slice(node.offset, endOf(node));
  if (same(JSON.parse(typed), value)) return typed;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", node.offset) + 1))![0];
  const children = node.children ?? [];
  const kind = Array.isArray(value) ? "array" : isFields(value) ? "object" : null;
  if (node.type !== kind || children.length === 0) return spell(value, indent, style);

  const leadOf = (i: number): string => {
    const gap = text.slice(i === 0 ? node.offset + 1 : endOf(children[i - 1]), children[i].offset);
    return gap.slice(gap.indexOf(",") + 1);
  };
  const lastLead = leadOf(children.length - 1);
  const ownLines = lastLead.includes("\n");
  const lead = ownLines ? style.eol + lastLead.split("\n").pop() : lastLead || (style.step && " ");
  const fresh = (item: unknown, name = ""): Part => ({
    lead,
    text: name + (ownLines ? spell(item, lead.slice(style.eol.length), style) : spell(item, indent, style)),
  });
  const kept = (i: number, inner: Node, item: unknown): Part => ({
    lead: leadOf(i),
    text: text.slice(children[i].offset, inner.offset) + respellNode(text, inner, item, style),
  });
  const valueOf = (child: Node): unknown => JSON.parse(text.slice(child.offset, endOf(child)));

  let parts: Part[];
  if (Array.isArray(value)) {
    const old = children.map(valueOf);
    let next = 0;
    parts = value.map((item) => {
      let i = old.findIndex((one, at) => at >= next && same(one, item));
      // An object that nothing else matches has been edited.
      if (i < 0 && isFields(old[next]) && !value.some((one) => same(one, old[next]))) i = next;
      if (i < 0) return fresh(item);
      next = i + 1;
      return kept(i, children[i], item);
    });
  } else {
    const fields = new Map(Object.entries(value as object));
    const keys: string[] = children.map((child) => child.children![0].value);
    parts = children.flatMap(({ children: pair }, i) => {
      // Of a key that comes twice, only the last counts.
      const shadowed = keys.lastIndexOf(keys[i]) > i;
      return fields.has(keys[i]) ? kept(i, pair![1], shadowed ? valueOf(pair![1]) : fields.get(keys[i])) : [];
    });
    for (const [key, item] of fields) if (!keys.includes(key)) parts.push(fresh(item, nameOf(key, style)));
  }
  if (parts.length === 0) return spell(value, indent, style);
  const inner = parts.map((part, i) => (i === 0 ? leadOf(0) : part.lead) + part.text).join(",");
  return typed[0] + inner + text.slice(endOf(children.at(-1)!), endOf(node));
}

function nameOf(key: string, { step }: Style): string {
  return `${JSON.stringify(key)}:${step && " "}`;
}

function spell(value: unknown, indent: string, style: Style): string {
  if (!style.step || typeof value !== "object" || value === null) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(([key, item]) =>
    (Array.isArray(value) ? "" : nameOf(key, style)) + spell(item, indent + style.step, style)
  );
  const line = open + parts.join(", ") + close;
  if (parts.length === 0 || (open === "[" && line.length <= SHORT_LIST_CHARS && !line.includes("\n"))) return line;
  const lines = parts.map((part) => style.eol + indent + style.step + part);
  return open + lines.join(",") + style.eol + indent + close;
}
