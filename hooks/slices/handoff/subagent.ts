import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { claudeModel } from "../../kernel/model.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { BASE_WINDOW, HAIKU_SUBAGENT_TOKENS, REPORT_WORDS, SUBAGENT_TOKENS } from "./limits.ts";

export const wrapUp = rule<string, "PostToolUse">({
  id: "handoff/subagent",
  outcome: "context",
  finds: "A subagent whose context is past its bound, or that has only a few turns left.",
  why: "One that runs out returns nothing, and its work is lost to the main session.",
  instead: `Finish now, and report in at most ${REPORT_WORDS} words what is done and what is left.`,
  async check(transcript, { event, world, session }) {
    const reply = await world.transcript.lastReply(transcript);
    if (!reply) return;
    const base = claudeModel(reply.served) === "claude-haiku-5-5" ? HAIKU_SUBAGENT_TOKENS : SUBAGENT_TOKENS;
    const bound = base * (event.context_window?.context_window_size ?? BASE_WINDOW) / BASE_WINDOW;
    const fact = reply.contextTokens > bound
      ? `Your context holds ${Math.round(reply.contextTokens / 1000)}k tokens.`
      : null;
    if (fact && firstTime(world.store, session, `${this.id} ${event.agent_id}`)) return fact;
  },
});

export async function onToolUse(hook: Hook<"PostToolUse">): Promise<Findings> {
  const { transcript_path, agent_id } = hook.event;
  if (!transcript_path || !/^[\w-]+$/.test(agent_id ?? "")) return;
  // The payload names the main transcript. The subagent's lies in a folder beside it.
  return await judge([wrapUp], `${transcript_path.replace(/\.jsonl$/, "")}/subagents/agent-${agent_id}.jsonl`, hook);
}
