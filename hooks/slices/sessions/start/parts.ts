/** The pieces of text in a session's first request, and whom each comes from. */
import { objectsIn } from "../../../adapters/transcript_lines.ts";
import { oneLine } from "../../../kernel/text.ts";
import { type Fields, textOf } from "../../../kernel/values.ts";
import { nameOf, textsIn } from "../lines.ts";

export interface Part {
  readonly kind: "tool" | "system" | "attachment" | "prompt";
  readonly name: string;
  readonly text: string;
  /** Who answers for its text, but for `shares`. */
  readonly source: string;
  /** The characters within it that others answer for. */
  readonly shares?: readonly (readonly [source: string, chars: number])[];
}

export const PROMPT = "the prompt";
const BUILT_IN = "built-ins";

/** By an attachment's type. */
const SOURCES: readonly [RegExp, string][] = [
  [/^instructions$|memor(y|ies)/, "CLAUDE.md and memory"],
  [/^output_style/, "output style"],
  [/^hook_/, "hooks"],
  [/^(file|directory|selected_lines|opened_file)/, PROMPT],
];

/** A server is `plugin:a:b` in its instructions, and `plugin_a_b` in its tools' names. */
function serverSource(name: string): string {
  return `MCP server ${nameOf(name).replace(/[^\w-]/g, "_")}`;
}

function toolSource(name: string): string {
  return name.startsWith("mcp__") ? serverSource(name.split("__")[1]) : BUILT_IN;
}

function pluginSource(name: string, otherwise: string): string {
  return name.includes(":") ? `plugin ${nameOf(name.split(":")[0])}` : otherwise;
}

/** The tools and system blocks of an `api-request-shape`. A deferred tool costs only its name, in an attachment. */
export function shapeParts({ tools, system }: Fields): Part[] {
  return [
    ...objectsIn(tools).filter((tool) => !tool.defer_loading).map((tool): Part => {
      const name = nameOf(tool.name);
      return { kind: "tool", name, text: JSON.stringify(tool), source: toolSource(name) };
    }),
    ...objectsIn(system).map(({ text }) => systemPart(textOf(text) ?? "")),
  ];
}

export function systemPart(text: string): Part {
  return { kind: "system", name: oneLine(text.trim(), 50), text, source: "system prompt" };
}

/** `text` is the attachment as the model got it. */
export function attachmentPart(attachment: Fields, text: string): Part {
  const name = nameOf(attachment.type);
  const source = SOURCES.find(([type]) => type.test(name))?.[1] ?? BUILT_IN;
  return { kind: "attachment", name, text, source, shares: sharesIn(attachment) };
}

function sharesIn(attachment: Fields): Part["shares"] {
  const listed = (names: unknown, texts: unknown, sourceOf: (name: string) => string): Part["shares"] => {
    const entries = textsIn(texts);
    return textsIn(names).map((name, i) => [sourceOf(name), entries[i]?.length ?? 0]);
  };
  switch (attachment.type) {
    case "deferred_tools_delta":
      return listed(attachment.addedNames, attachment.addedLines, toolSource);
    case "mcp_instructions_delta":
      return listed(attachment.addedNames, attachment.addedBlocks, serverSource);
    case "agent_listing_delta": {
      const builtIn = textsIn(attachment.builtInTypes);
      const sourceOf = (name: string): string => builtIn.includes(name) ? BUILT_IN : pluginSource(name, "your agents");
      return listed(attachment.addedTypes, attachment.addedLines, sourceOf);
    }
    case "skill_listing":
      return skillShares(textOf(attachment.content) ?? "", new Set(textsIn(attachment.names)));
  }
}

/** A description may span lines. The listing does not tell a built-in skill from the user's own. */
function skillShares(listing: string, names: ReadonlySet<string>): Part["shares"] {
  let source = BUILT_IN;
  return listing.split("\n").map((line) => {
    const name = /^- (\S+?):?(?: |$)/.exec(line)?.[1] ?? "";
    if (names.has(name)) source = pluginSource(name, "skills outside plugins");
    return [source, line.length];
  });
}

/** The characters of each source, most first. They add up to those of the parts. */
export function charsBySource(parts: readonly Part[]): { source: string; chars: number }[] {
  const sums = new Map<string, number>();
  const add = (source: string, chars: number): unknown => sums.set(source, (sums.get(source) ?? 0) + chars);
  for (const { source, text, shares = [] } of parts) {
    let left = text.length;
    for (const [other, chars] of shares) {
      add(other, Math.min(chars, left));
      left -= Math.min(chars, left);
    }
    add(source, left);
  }
  return Array.from(sums, ([source, chars]) => ({ source, chars })).filter(({ chars }) => chars > 0)
    .sort((a, b) => b.chars - a.chars);
}
