/** Labelled files for `eval`: one JSON object a line. */
import { type Fields, parseFields, textOf } from "../../../kernel/values.ts";
import { MAX_TURN_SECONDS } from "../limits.ts";
import { predict } from "../model/regression.ts";
import { type Learnt, learnTurn, nothingLearnt } from "../model/summary.ts";
import { readPrompt } from "../prompt/read.ts";
import { type Estimate, isAmount, isTime, modelName, type Turn, turnFrom } from "../turn.ts";

export interface Sample {
  project: string;
  turn: Turn;
}

/** Reads each line that is not blank. A bad one is an error, since answers must line up with lines. */
function linesOf<T>(
  text: string,
  file: string,
  expected: string,
  read: (fields: Fields, line: number) => T | false,
): T[] {
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const fields = parseFields(line);
    const value = fields && read(fields, index + 1);
    if (!value) throw new Error(`Cannot read ${file}:${index + 1}: expected a JSON object with ${expected}`);
    return [value];
  });
}

export function samplesIn(text: string, file: string): Sample[] {
  return linesOf(text, file, 'a text "prompt" and "seconds" above zero', (fields, line) => {
    const { project, session, started_at, prompt, model, seconds, tool_calls } = fields;
    return typeof prompt === "string" && isAmount(seconds) && seconds > 0 && {
      project: String(project),
      turn: turnFrom({
        ...readPrompt(prompt),
        id: String(line),
        session: String(session ?? line),
        started_at: isTime(started_at) ? started_at : new Date(0).toISOString(),
        model: modelName(model),
        seconds: Math.min(seconds, 10 * MAX_TURN_SECONDS),
        tool_calls: isAmount(tool_calls) ? tool_calls : 0,
        source: "transcript",
      }),
    };
  });
}

/** Each sample's estimate, from the earlier samples of its project. */
export function predictionsFor(samples: readonly Sample[]): Estimate[] {
  const projects = new Map<string, Learnt>();
  return samples.map(({ project, turn }) => {
    const learnt = projects.get(project) ?? nothingLearnt();
    const estimate = predict(learnt.model, turn);
    projects.set(project, learnTurn(learnt, turn));
    return estimate;
  });
}

export function messagesIn(text: string, file: string): { text: string; claim_seconds: number | null }[] {
  return linesOf(
    text,
    file,
    'a "text"',
    ({ text, claim_seconds }) =>
      textOf(text) !== undefined &&
      { text: text as string, claim_seconds: isAmount(claim_seconds) ? claim_seconds : null },
  );
}
