import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { textOf } from "../../kernel/values.ts";
import { orders } from "../mod/api.ts";
import { CLOSINGS, type Family, NO_COMPACTION, SECTIONS, VARIANTS } from "./texts.ts";

interface Section {
  readonly id: string;
  readonly text: string;
}

/** The family of a model's id or alias. */
function familyOf(model: unknown): Family | undefined {
  const name = /(?:^|claude-.*)(opus|sonnet|haiku|fable|mythos)/.exec(textOf(model)?.toLowerCase() ?? "")?.[1];
  return name === "mythos" ? "fable" : name as Family | undefined;
}

export function onCompose({ event: { input }, world, session }: Hook<"Mod">): Findings {
  const current = familyOf(input?.model);
  if (!current || !Array.isArray(input?.sections) || [input.traits].flat().includes("bare")) return;
  const sections: Section[] = input.sections;
  const last = sections.findLastIndex(({ id }) => Object.hasOwn(SECTIONS, id));
  if (last < 0) return;

  // Another variant after a change of model would throw the prompt cache away.
  const fixed = world.store.get<Family>(`${session}/prompt-family`);
  if (!fixed) world.store.put(`${session}/prompt-family`, current);
  const compacts = !/^(1|true|yes|on)$/i.test(world.env.get("DISABLE_COMPACT") ?? "");
  const replaced = sections.map((section, i) => {
    if (section.id === "context_management" && !compacts) return { ...section, text: NO_COMPACTION };
    if (!Object.hasOwn(SECTIONS, section.id)) return section;
    return { ...section, text: SECTIONS[section.id] + (i === last ? `\n\n${VARIANTS[fixed ?? current]}` : "") };
  });
  return orders({ result: { sections: replaced } });
}

export function onSpawn({ event: { input } }: Hook<"Mod">): Findings {
  const family = familyOf(input?.model && input.model !== "inherit" ? input.model : input?.parentModel);
  const task = textOf(input?.prompt);
  // A fork and a resumed agent already have their instructions.
  if (!family || !task || input?.fork || input?.agentId || task.includes(CLOSINGS.opus)) return;
  return orders({ input: { prompt: `${task}\n\n${CLOSINGS[family]}` } });
}
