import { context, type Findings, isObjection, notice } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { count } from "../../../kernel/text.ts";
import { textOf } from "../../../kernel/values.ts";
import { exactly, roughly, roughRange } from "../figures.ts";
import { learntIn } from "../history.ts";
import { MIN_TURNS } from "../limits.ts";
import { slotOf } from "../model/features.ts";
import { predict } from "../model/regression.ts";
import { type Learnt, tallyOf } from "../model/summary.ts";
import { autoEta, setAutoEta } from "../preferences.ts";
import { autoEtaRange } from "../prompt/auto_eta.ts";
import { isAcknowledgement, saysSameWork, shareMostWords, topicWords, turnsAutoEtaOff } from "../prompt/intent.ts";
import { foldPrompt, isFromClient, readPrompt } from "../prompt/read.ts";
import type { Category, Estimate } from "../turn.ts";
import { closeTurn, type LastTurn, openTurn, sessionModel, takeLastTurn } from "./lifecycle.ts";
import { openTurnIn, progressOf } from "./open_turn.ts";

/** The skill that shows the reports is no work to time. */
const OWN_SKILL = /^\/(?:claudetto:)?eta(?:\s|$)/;

function inWords({ p50, p80 }: Estimate): string {
  return `${roughly(p50)}, 80% under ${roughly(p80)}`;
}

function recapOf(last: LastTurn | null): string {
  if (!last?.finished || !last.reliable) return "";
  return `Last turn: ${exactly(last.seconds)}, ${count(last.tool_calls, "tool call")}. `;
}

function basisIn(learnt: Learnt, category: Category): string {
  const own = tallyOf(learnt, category).count;
  return category !== "other" && own >= MIN_TURNS
    ? `${own} ${category} turns`
    : `${tallyOf(learnt, "all").count} turns`;
}

/** Runs in the last phase, since a prompt that any slice blocks starts no turn. */
export async function onPrompt(hook: Hook<"UserPromptSubmit">): Promise<Findings> {
  const { event, session, world: { store, clock } } = hook;
  const prompt = textOf(event.prompt) ?? "";
  const folded = foldPrompt(prompt);
  if (isFromClient(prompt) || OWN_SKILL.test(folded) || hook.findings.some(isObjection)) return;
  if (turnsAutoEtaOff(folded)) {
    setAutoEta(store, false);
    return [
      notice("Auto-ETA is off. `claudetto eta auto on` turns it on again."),
      context("claudetto has turned auto-ETA off. Nothing else is needed."),
    ];
  }
  const folder = await hook.project.folder();
  const asked = readPrompt(prompt);
  const { category } = asked;
  const goesOn = isAcknowledgement(folded, category);
  const open = openTurnIn(store, session);
  if (open && goesOn) {
    const { elapsed_seconds, phase, left } = progressOf(open, clock.now(), learntIn(store, folder));
    return left
      ? context(`Turn so far: ${exactly(elapsed_seconds)} (${phase}). Time left: ${inWords(left)}.`)
      : undefined;
  }
  if (open) await closeTurn(hook, open, "replaced_by_new_prompt");

  const last = takeLastTurn(store, session);
  const topic = topicWords(folded).map(slotOf);
  const sameWork = last && (saysSameWork(folded) || !last.finished && (goesOn || shareMostWords(topic, last.topic)));
  const learnt = learntIn(store, folder);
  const model = sessionModel(store, session) ?? learnt.lastModel;
  const turns = tallyOf(learnt, "all").count;
  const baseline = turns < MIN_TURNS &&
    (await import("../community/baselines.ts")).cachedEstimate(store, folder, category, model);
  const estimate = baseline || predict(learnt.model, { ...asked, session: event.session_id, model });
  await openTurn(hook, {
    ...asked,
    agent_type: null,
    model,
    estimate,
    work_item: sameWork ? last.work_item : undefined,
  }, topic);

  const basis = turns >= MIN_TURNS
    ? `based on ${basisIn(learnt, category)}`
    : `not calibrated: ${baseline ? "community baseline" : "typical of other projects"}`;
  const range = autoEtaRange(learnt, autoEta(store), { folded, category, estimate, startsWorkItem: !sameWork });
  const line = range
    ? `Open your reply with this, in the user's language: ⏱ Estimated: ${roughRange(...range)} (${basis})`
    : `Estimate for this turn: ${inWords(estimate)} (${basis}).`;
  return context(recapOf(last) + line);
}
