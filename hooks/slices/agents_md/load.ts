/** Gives the model each instruction file that its context does not hold yet. */
import { context, type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { listOf, shortPath } from "../../kernel/text.ts";
import type { EventName } from "../../kernel/events.ts";
import { gather, type Gathered, instructionsAt } from "./gather.ts";
import { MAX_INSTRUCTION_BYTES } from "./limits.ts";
import { memoryOf, type Rest } from "./memory.ts";
import { type Due, fit, pointerTo } from "./pieces.ts";
import { filesAt, isSet, type Place, startPlaces } from "./places.ts";

export interface Occasion {
  readonly places: readonly Place[];
  /** The AGENTS.md files in them to consider. */
  readonly paths: readonly string[];
  /** Whether the places are those of a session's start. */
  readonly start?: boolean;
  /** The context is a copy of one that holds these files. */
  readonly inherited?: boolean;
  /** A file that the tool call itself put in the context. */
  readonly shown?: string;
  readonly waiting?: readonly Rest[];
  /** What does not fit is kept for the next prompt, or by default pointed to. */
  readonly leftover?: "keep" | "point";
}

export const load = rule<Occasion, EventName>({
  id: "agents-md/load",
  outcome: "context",
  finds: "An AGENTS.md that applies, and whose text the model does not have.",
  why: "Claude Code reads only CLAUDE.md in every place, so these instructions would be missed.",
  instead: "Follow it as a CLAUDE.md.",
  async check(occasion, hook) {
    const memory = memoryOf(hook);
    const { places, paths, start, shown } = occasion;
    for (const place of start ? places : [...await startPlaces(hook), ...places]) {
      const { files } = await gather(hook, place, filesAt(place, "CLAUDE"));
      for (const { text } of files) memory.isNew("text", text);
    }
    const due = await stillDue(hook, occasion.waiting ?? []);
    const gathered: Gathered[] = [];
    for (const place of places) {
      gathered.push(await gather(hook, place, filesAt(place, "AGENTS").filter((path) => paths.includes(path))));
    }
    for (const file of gathered.flatMap(({ files }) => files)) {
      if (memory.isNew("text", file.text) && file.path !== shown) due.push({ ...file, from: 0 });
    }
    if (occasion.inherited) return;
    return [...warnings(gathered, hook), due.length > 0 ? context(textOf(due, occasion, hook)) : undefined];
  },
});

export function loadFiles(occasion: Occasion, hook: Hook): Promise<Findings> | undefined {
  if (!isSet(hook.world.env.get("CLAUDE_CODE_DISABLE_CLAUDE_MDS"))) return judge([load], occasion, hook);
}

/** The store keeps only their places, since it would redact their text. */
async function stillDue(hook: Hook, waiting: readonly Rest[]): Promise<Due[]> {
  const read = waiting.map(async (rest) => ({ ...rest, text: (await instructionsAt(hook, rest.path))?.text ?? "" }));
  return (await Promise.all(read)).filter(({ text, from }) => text.length > from);
}

function textOf(due: readonly Due[], { leftover }: Occasion, hook: Hook): string {
  const { text, rests } = fit(due);
  if (rests.length === 0) return text;
  if (leftover !== "keep") return `${text}\n\n${pointerTo(rests)}`;
  memoryOf(hook).keepWaiting(rests.map(({ path, from }) => ({ path, from })));
  return text;
}

function warnings(gathered: readonly Gathered[], { project }: Hook): ReturnType<typeof notice>[] {
  const reasons = {
    outside: "It lies outside the project. Run `claudetto setup --trust` to load such files.",
    tooLarge: `It has over ${MAX_INSTRUCTION_BYTES / 1000} kB.`,
  };
  return (["outside", "tooLarge"] as const).flatMap((kind) => {
    const names = gathered.flatMap((one) => one[kind]).map((path) => shortPath(path, project.dir()));
    return names.length > 0 ? [notice(`claudetto agents-md did not load ${listOf(names)}. ${reasons[kind]}`)] : [];
  });
}
