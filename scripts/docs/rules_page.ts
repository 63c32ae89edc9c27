import type { RuleInfo } from "../../hooks/kernel/rule.ts";
import type { Slice } from "../../hooks/kernel/slice.ts";
import { GENERATED, markdownTable, span } from "./markdown.ts";

type Listed = readonly { readonly rule: RuleInfo; readonly slice: string }[];

const OUTCOMES: Readonly<Record<RuleInfo["outcome"], string>> = {
  ask: "Puts the tool call to you. In a headless run, it is a refusal that the model reads.",
  deny: "Refuses the tool call, and tells the model why.",
  block: "Holds back a stop, a prompt, a compaction or a config change.",
  context: "Tells the model something.",
  notice: "Tells you something.",
  mark: "Tells you once, and stays in the status line until it clears.",
};

/** The rule reference, by slice. */
export function rulesPage(slices: readonly Slice[], rules: Listed): string {
  const sections = slices.flatMap((slice) => {
    const own = rules.filter((listed) => listed.slice === slice.name).map(({ rule }) => rule);
    return own.length === 0 ? [] : [
      `## ${slice.name}`,
      `${slice.summary}.${slice.optIn ? " The slice is off until config turns it on." : ""}`,
      ...own.sort((a, b) => a.id < b.id ? -1 : 1).flatMap(entry),
    ];
  });
  return [
    "# Rule reference",
    GENERATED,
    "A message from claudetto ends with the id of its rule. `claudetto explain <rule id>` shows the same entry with " +
    "its level in your project, and [config](config.md#levels) changes that level. The guards are against accidents, " +
    "and are no sandbox.",
    markdownTable(["Outcome", "Effect"], Object.entries(OUTCOMES).map(([name, effect]) => [span(name), effect])),
    ...sections,
  ].join("\n\n");
}

function entry({ id, outcome, optIn, firm, finds, why, instead, example }: RuleInfo): string[] {
  const traits = [
    `**Outcome:** ${span(outcome)}`,
    ...optIn ? ["off until config turns it on"] : [],
    ...firm ? ["also during a pause"] : [],
  ];
  const points = [traits.join(", "), `**Instead:** ${instead}`];
  if (example) points.push(`**Example:** ${span(example.replaceAll("\n", "; "))}`);
  return [`### ${id}`, `${finds} ${why}`, points.map((point) => `- ${point}`).join("\n")];
}
