/** One question to the decision model, as the tool and the command both ask it. */
import { UsageError } from "../../kernel/command.ts";
import { redact } from "../../kernel/redact.ts";
import type { Scope } from "../../kernel/scope.ts";
import { oneLine } from "../../kernel/text.ts";
import { type Fields, isFields } from "../../kernel/values.ts";
import * as limits from "./limits.ts";
import { options } from "./options.ts";
import { type Answer, type Choice, type Failure, JEV, type Question } from "./ports.ts";

export interface Query extends Question {
  readonly state?: string;
}

export type Opinion = (Answer & { readonly unsure: boolean }) | Failure;

function fault(why: string): UsageError {
  return new UsageError(`Cannot ask: ${why}.`);
}

function textIn(field: string, value: unknown, most: number): string | undefined {
  if (value === undefined || value === null) return;
  if (typeof value !== "string") throw fault(`\`${field}\` must be text`);
  if (value.length > most) throw fault(`\`${field}\` must be at most ${most} characters`);
  return value.trim() || undefined;
}

function choicesIn(given: unknown): Choice[] {
  const { MIN_OPTIONS, MAX_OPTIONS } = limits;
  if (!Array.isArray(given) || given.length < MIN_OPTIONS || given.length > MAX_OPTIONS) {
    throw fault(`\`options\` must be a list of ${MIN_OPTIONS} to ${MAX_OPTIONS}`);
  }
  const seen = new Set<string>();
  return given.map((option, i) => {
    const field = `options[${i}]`;
    const key = isFields(option) && textIn(`${field}.key`, option.key, limits.MAX_KEY_CHARS);
    if (!key || key.includes("=")) throw fault(`\`${field}.key\` must be text without \`=\``);
    if (seen.has(key)) throw fault(`\`${field}.key\` repeats an earlier key`);
    seen.add(key);
    return { key, description: textIn(`${field}.description`, option.description, limits.MAX_TEXT_CHARS) };
  });
}

/** Throws an error that names the field at fault. */
export function readQuery(input: Fields): Query {
  const question = textIn("question", input.question, limits.MAX_TEXT_CHARS);
  if (!question) throw fault("`question` is missing or empty");
  const state = textIn("state", input.state, limits.MAX_STATE_CHARS);
  return { question, state, options: (input.options ?? null) === null ? undefined : choicesIn(input.options) };
}

/** Secrets are masked before anything leaves the machine. */
export function askJev(
  { world, config }: Scope,
  state: string,
  questions: readonly Question[],
  patience: limits.Patience,
): Promise<Answer[] | Failure> {
  const masked = questions.map(({ question, options }) => ({
    question: redact(question),
    options: options?.map(({ key, description }) => ({ key, description: description && redact(description) })),
  }));
  return world.use(JEV).ask(config.values(options).url, redact(state), masked, patience);
}

export function isUnsure(answer: Answer): boolean {
  if ("pick" in answer) return answer.confidence < limits.SURE_CONFIDENCE;
  return answer.yes > 0.5 - limits.UNSURE_MARGIN && answer.yes < 0.5 + limits.UNSURE_MARGIN;
}

export async function opinionOn(scope: Scope, query: Query): Promise<Opinion> {
  // The model judges a state, so a question that stands alone is its own.
  const answers = await askJev(scope, query.state ?? query.question, [query], limits.PATIENCE);
  return "cause" in answers ? answers : { ...answers[0], unsure: isUnsure(answers[0]) };
}

export const NO_ANSWER = "Cannot get Jev's answer";

export function opinionText(opinion: Opinion): string {
  if ("cause" in opinion) return `${NO_ANSWER} (${opinion.cause}): ${opinion.detail.replace(/\.$/, "")}.`;
  const doubt = opinion.unsure ? " (unsure)" : "";
  if ("yes" in opinion) return `P(yes) = ${opinion.yes.toFixed(2)}${doubt}`;
  return [
    `Pick: ${oneLine(opinion.pick)}, with confidence ${opinion.confidence.toFixed(2)}${doubt}`,
    ...opinion.probabilities.map(({ key, probability }) => `  ${probability.toFixed(2)}  ${oneLine(key)}`),
  ].join("\n");
}
