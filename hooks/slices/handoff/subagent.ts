import { transcriptOf } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { claudeModel } from "../../kernel/model.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { count } from "../../kernel/text.ts";
import { maxTurnsOf, REPORT_WORDS } from "../agents/api.ts";
import { BASE_WINDOW, HAIKU_SUBAGENT_TOKENS, LAST_TURNS, SUBAGENT_TOKENS } from "./limits.ts";

export const wrapUp = rule<string, "PostToolUse">({
  id: "handoff/subagent",
  outcome: "context",
  finds: "A subagent whose context is past its bound, or that has only a few turns left.",
  why: "One that runs out returns nothing, and its work is lost to the main session.",
  instead: `Finish now, and report in at most ${REPORT_WORDS} words what is done and what is left.`,
  async check(transcript, hook) {
    const fact = await contextFact(transcript, hook) ?? await turnsFact(transcript, hook);
    if (fact && firstTime(hook.world.store, hook.session, `${this.id} ${hook.event.agent_id}`)) return fact;
  },
});

async function contextFact(transcript: string, { event, world }: Hook<"PostToolUse">): Promise<string | undefined> {
  const reply = await world.transcript.lastReply(transcript);
  if (!reply) return;
  const base = claudeModel(reply.served) === "claude-haiku-5-5" ? HAIKU_SUBAGENT_TOKENS : SUBAGENT_TOKENS;
  const bound = base * (event.context_window?.context_window_size ?? BASE_WINDOW) / BASE_WINDOW;
  if (reply.contextTokens > bound) return `Your context holds ${Math.round(reply.contextTokens / 1000)}k tokens.`;
}

async function turnsFact(transcript: string, { event, world }: Hook<"PostToolUse">): Promise<string | undefined> {
  const most = maxTurnsOf(event.agent_type);
  const left = most ? most - await world.transcript.countReplies(transcript) : Infinity;
  if (left <= LAST_TURNS) return `You have ${count(Math.max(left, 1), "turn")} left.`;
}

export async function onToolUse(hook: Hook<"PostToolUse">): Promise<Findings> {
  const transcript = transcriptOf(hook.event);
  if (transcript && /^[\w-]+$/.test(hook.event.agent_id ?? "")) return await judge([wrapUp], transcript, hook);
}
