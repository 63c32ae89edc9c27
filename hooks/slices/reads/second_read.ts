import { transcriptOf } from "../../kernel/events.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { code, shortPath } from "../../kernel/text.ts";
import { MAX_READ_AGE_MS } from "./limits.ts";
import { type FileNote, noteOf, pathOf, SECOND_READ } from "./notes.ts";
import { CONVERSATION, type Range } from "./ports.ts";
import { stretchOver } from "./ranges.ts";

export const secondRead = rule<readonly FileNote[]>({
  id: SECOND_READ,
  outcome: "deny",
  finds: "A Read of lines that this agent has in its context already, from a file that has not changed.",
  why: "A second copy fills the context and tells nothing new.",
  instead: "Use that result. If you no longer have it, repeat this call and it will run.",
  async check(notes, hook) {
    const now = noteOf(hook);
    const current = notes.slice(notes.findLastIndex(({ stamp }) => stamp !== now.stamp) + 1);
    // Once a Read was denied, the agent that reads these lines again has said that it needs them.
    if (stretchOver([now.first!, now.first!], current.filter(({ denied }) => denied).map(askedRange))) return;
    const earlier = current.filter(({ id, at, denied }) => !denied && id !== now.id && now.at! - at! < MAX_READ_AGE_MS);
    if (!stretchOver([now.first!, now.first!], earlier.map(askedRange))) return;

    const path = pathOf(hook);
    const had = await linesHad(path, askedRange(now), earlier, hook).catch(() => undefined);
    if (had) {
      return `You have read lines ${had.join("–")} of ${
        code(shortPath(path, hook.event.cwd), 200)
      }, and it has not changed.`;
    }
  },
});

function askedRange({ first = 1, last = Infinity }: FileNote): Range {
  return [first, last];
}

/** What was asked for is only a hint: Claude Code cuts a long read short, and a compaction or a rewind drops it. */
async function linesHad(
  path: string,
  [first, last]: Range,
  earlier: readonly FileNote[],
  hook: Hook<"PreToolUse">,
): Promise<Range | undefined> {
  const conversation = hook.world.use(CONVERSATION);
  const lines = await conversation.lineCount(path) ?? Infinity;
  const wanted: Range = [first, Math.min(last, lines)];
  if (first > lines || !stretchOver(wanted, earlier.map(askedRange))) return;
  const had = stretchOver(
    wanted,
    await conversation.linesInContext(transcriptOf(hook.event)!, earlier.map(({ id }) => id)),
  );
  return had && [had[0], Math.min(had[1], lines)];
}

export function onRead(notes: readonly FileNote[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([secondRead], notes, hook);
}
