import { type Findings, mark } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { claudeModel } from "../../kernel/model.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { isFields, textOf } from "../../kernel/values.ts";

interface Models {
  readonly requested: string | null | undefined;
  readonly served: string;
}

/** A Stop whose response the transcript did not hold yet. */
interface Awaited {
  readonly requested?: string;
}

/** The end of a long response tells it from an earlier one just as well. */
const ENDING_CHARS = 200;

export const servedModel = rule<Models, "Stop" | "UserPromptSubmit" | "Mod">({
  id: "repostate/served-model",
  outcome: "mark",
  finds: "A response from another Claude model than the session asked for.",
  why: "Claude Code goes on showing the requested model, so a fallback goes unseen.",
  instead: "The mark clears when the requested model answers again.",
  check(models) {
    const [requested, served] = [claudeModel(models.requested), claudeModel(models.served)];
    if (!requested || !served) return;
    return mark(this.id, requested === served ? null : `Served by ${served}, not the requested ${requested}.`);
  },
});

export async function onStop(hook: Hook<"Stop">): Promise<Findings> {
  const { event, world, session } = hook;
  if (event.agent_id || !event.transcript_path) return;
  const reply = await world.transcript.lastReply(
    event.transcript_path,
    event.last_assistant_message?.slice(-ENDING_CHARS),
  );
  // In the terminal UI the transcript often lags at Stop. Waiting would slow every turn, so the next prompt looks again.
  if (!reply?.current) world.store.put(`${session}/awaited-reply`, { requested: event.model } satisfies Awaited);
  const requested = reply?.requested ?? (reply?.current ? event.model : null);
  if (reply) return judge([servedModel], { requested, served: reply.served }, hook);
}

export async function onPrompt(hook: Hook<"UserPromptSubmit">): Promise<Findings> {
  const { event, world, session } = hook;
  const awaited = world.store.get<Awaited>(`${session}/awaited-reply`);
  if (!awaited || !event.transcript_path) return;
  world.store.remove(`${session}/awaited-reply`);
  const reply = await world.transcript.lastReply(event.transcript_path);
  if (reply) {
    return judge([servedModel], { requested: reply.requested ?? awaited.requested, served: reply.served }, hook);
  }
}

/** The mod is told the served model outright, with no wait for the transcript. */
export async function onTurnComplete(hook: Hook<"Mod">): Promise<Findings> {
  const { input, model } = hook.event;
  const served = isFields(input?.usage) ? textOf(input.usage.model) : undefined;
  if (served) return await judge([servedModel], { requested: model, served }, hook);
}
