import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { lackIn } from "./empty_answer.ts";
import { MAX_EMPTY_ANSWER_CHARS } from "./limits.ts";

export const subagentAnswer = rule<void, "SubagentStop">({
  id: "workflow/subagent-answer",
  outcome: "block",
  finds: "A subagent whose answer is empty, is only an error, or only announces work.",
  why: "Its last message is all that the main agent gets.",
  instead: "Finish the task and report the result, or say plainly why it failed.",
  async check(_, { event, world, session }) {
    const { last_assistant_message: given, agent_transcript_path: path, agent_id } = event;
    // Claude Code leaves the field out when the last message has no text.
    const last = given?.trim() || !path ? null : await world.transcript.lastWords(path, MAX_EMPTY_ANSWER_CHARS + 1);
    // It answered through a tool, or has run out of turns.
    if (last?.callsTool) return;
    const lack = lackIn(given ?? last?.text ?? "");
    if (lack && firstTime(world.store, session, `${this.id} ${agent_id ?? path}`)) return `Your answer ${lack}.`;
  },
});

export function onSubagentStop(hook: Hook<"SubagentStop">): Findings | Promise<Findings> {
  if (!hook.event.stop_hook_active) return judge([subagentAnswer], undefined, hook);
}

const REVIEW = `Judge a subagent's last message, given in this hook input: $ARGUMENTS

Was its task finished, is its output usable, and is no error left unresolved? A short answer, or a plain account of why
the task cannot be done, is fine. So is any answer when stop_hook_active is true or agent_type is empty.
Reply {"ok": true}, or {"ok": false, "reason": "what is still to do"}.`;

/** The settings for a second opinion from a model. */
export const PROMPT_HOOK = { hooks: { SubagentStop: [{ hooks: [{ type: "prompt", prompt: REVIEW, timeout: 30 }] }] } };
