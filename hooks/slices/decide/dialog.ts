/** Notes Jev's pick in a question that Claude puts to the user. */
import { type Findings, notice, rewrite } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { listOf } from "../../kernel/text.ts";
import { type Fields, isFields, textOf } from "../../kernel/values.ts";
import { DIALOG_PATIENCE } from "./limits.ts";
import { askJev, isUnsure, opinionText, type Query, readQuery } from "./opinion.ts";
import type { Answer, Pick } from "./ports.ts";

const OF_FACT =
  "Is this a question of fact, which anyone well informed would answer the same way, and not one of the " +
  "user's wish, taste, permission or private circumstances?";

/** A question with one answer, which the model can be asked. */
function queryOf(entry: unknown): Query | undefined {
  if (!isFields(entry) || entry.multiSelect || !Array.isArray(entry.options) || !entry.options.every(isFields)) return;
  const options = entry.options.map(({ label, description }) => ({
    key: textOf(label)?.replaceAll("=", " "),
    description,
  }));
  try {
    return readQuery({ question: entry.question, options });
  } catch {
    return;
  }
}

function surePick([fact, choice]: readonly Answer[]): Pick | undefined {
  if ("yes" in fact && fact.yes > 0.5 && "pick" in choice && !isUnsure(fact) && !isUnsure(choice)) return choice;
}

export const pickNoted = rule<readonly unknown[]>({
  id: "decide/pick-noted",
  outcome: "notice",
  finds: "A single-choice question of fact to the user, of whose answer Jev is sure.",
  why: "The user may not know the fact either.",
  instead: "The choice is still yours.",
  async check(entries, hook) {
    const asked = entries.flatMap((entry) => {
      const query = queryOf(entry);
      return query ? [{ entry: entry as Fields, query }] : [];
    });
    if (asked.length === 0) return;
    const state = asked.map(({ query }) => query.question).join("\n");
    const questions = asked.flatMap(({ query }) => [{ question: `${OF_FACT} ${query.question}` }, query]);
    const answers = await askJev(hook, state, questions, DIALOG_PATIENCE);
    if ("cause" in answers) {
      return firstTime(hook.world.store, hook.session, this.id) ? notice(opinionText(answers)) : undefined;
    }

    const noted = new Map<unknown, Fields>();
    const picks = asked.flatMap(({ entry, query }, i) => {
      const sure = surePick(answers.slice(2 * i));
      if (!sure) return [];
      // The label is what the answer is reported by, so only the description changes.
      const note = `(Jev's pick, with confidence ${sure.confidence.toFixed(2)})`;
      const options = (entry.options as Fields[]).map((option, at) =>
        query.options![at].key === sure.pick
          ? { ...option, description: `${option.description ?? ""} ${note}`.trim() }
          : option
      );
      noted.set(entry, { ...entry, options });
      return [sure.pick];
    });
    if (picks.length === 0) return;
    return [
      rewrite({ ...hook.event.tool_input, questions: entries.map((entry) => noted.get(entry) ?? entry) }),
      notice(`Jev's pick was ${listOf(picks, 4)}.`),
    ];
  },
});

export function onQuestions(hook: Hook<"PreToolUse">): Promise<Findings> {
  const { questions } = hook.event.tool_input;
  return judge([pickNoted], Array.isArray(questions) ? questions : [], hook);
}
