/** TypeSafe's System One API. This is the only file that imports its SDK. */
import { APIError, APITimeoutError, type Question as Asked, TypeSafeClient } from "@typesafe-ai/sdk";
import { MASK } from "../kernel/redact.ts";
import { oneLine } from "../kernel/text.ts";
import { isFields, messageOf } from "../kernel/values.ts";
import type { Host } from "../kernel/world.ts";
import { MODEL, type Patience } from "../slices/decide/limits.ts";
import type { Answer, Failure, Jev, Question } from "../slices/decide/ports.ts";

const CAUSES: Readonly<Record<number, Failure["cause"]>> = {
  400: "usage",
  401: "invalid-key",
  402: "no-balance",
  422: "usage",
};

export default function jevPort(host: Host): Jev {
  return {
    async ask(url, state, questions, patience): Promise<Answer[] | Failure> {
      const apiKey = host.env("TYPESAFE_API_KEY")?.trim();
      if (!apiKey) return { cause: "no-key", detail: "TYPESAFE_API_KEY is not set" };
      const whole = new AbortController();
      const timer = setTimeout(() => whole.abort(), patience.totalMs);
      try {
        const asked = Object.fromEntries(questions.map((question, i) => [`q${i}`, onTheWire(question)]));
        const reply: unknown = await clientOf(url, apiKey, patience)
          .systemOne({ model: MODEL, state, questions: asked }, { signal: whole.signal });
        const answers = isFields(reply) && isFields(reply.answers) ? reply.answers : {};
        return questions.map((question, i) => answerTo(question, answers[`q${i}`]));
      } catch (error) {
        const late = whole.signal.aborted ? patience.totalMs : error instanceof APITimeoutError && patience.tryMs;
        const said = error instanceof APIError ? `the server answered ${error.message}` : messageOf(error);
        // A server or the runtime may quote the key back.
        const detail = late ? `no answer in ${late / 1000} s` : oneLine(said.replaceAll(apiKey, MASK), 300);
        return { cause: error instanceof APIError && CAUSES[error.status] || "failed", detail };
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

function clientOf(baseURL: string, apiKey: string, { tries, tryMs, backoffMs }: Patience): TypeSafeClient {
  return new TypeSafeClient({
    apiKey,
    baseURL,
    // Its log would land on stdout, which belongs to the protocol.
    logLevel: "off",
    timeout: tryMs,
    retry: {
      maxRetries: tries - 1,
      backoffInitialMs: backoffMs,
      // Any other request may have been answered, and billed.
      httpStatuses: new Set([429, 529]),
      apiConnectionError: false,
      apiTimeoutError: false,
      maxRetryAfterMs: tryMs,
    },
    // A redirect would hand the state to a server that the user never named.
    fetch: (address, init) => fetch(address, { ...init, redirect: "manual" }),
  });
}

/** An object keeps whole numbers in rising order, which would undo the shuffle. No key holds `=`. */
function labelOf(key: string): string {
  return /^\d+$/.test(key) ? `option=${key}` : key;
}

/** The options are shuffled, so that the order in which the asker thought of them tips nothing. */
function onTheWire({ question: instructions, options }: Question): Asked {
  if (!options) return { type: "noul", instructions };
  const shuffled = options.map((option) => ({ ...option, place: Math.random() })).sort((a, b) => a.place - b.place);
  const criteria = Object.fromEntries(shuffled.map(({ key, description }) => [labelOf(key), description ?? null]));
  return { type: "choice", instructions, criteria };
}

function answerTo({ options }: Question, given: unknown): Answer {
  const malformed = new Error("the server's reply is not an answer to the question");
  const probability = (value: unknown): number => {
    if (typeof value === "number" && value >= 0 && value <= 1) return value;
    throw malformed;
  };
  if (!isFields(given)) throw malformed;
  if (!options) return { yes: probability(given.noul) };
  const pick = options.find(({ key }) => labelOf(key) === given.choice)?.key;
  const byLabel = given.probabilities;
  if (pick === undefined || !isFields(byLabel)) throw malformed;
  const probabilities = options.map(({ key }) => ({ key, probability: probability(byLabel[labelOf(key)]) }));
  probabilities.sort((a, b) => b.probability - a.probability);
  return { pick, confidence: probability(given.confidence), probabilities };
}
