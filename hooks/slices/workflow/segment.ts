import { treeRoot } from "../../kernel/scope.ts";
import type { StatusView } from "../../kernel/slice.ts";
import { oneLine } from "../../kernel/text.ts";
import { readState } from "./state.ts";
import { wordsOf } from "./words.ts";

/** "/new-feature · 5 - Quality" while a workflow is active. */
export async function phaseSegment(view: StatusView): Promise<string | undefined> {
  const state = await readState(view, treeRoot(view, view.cwd));
  if (state?.fault) return "state file unreadable";
  if (!state?.workflow?.active) return;
  const { command, phase } = state.workflow;
  return [command.split(/\s/)[0], phase].filter(wordsOf).map((part) => oneLine(part, 30)).join(" · ");
}
