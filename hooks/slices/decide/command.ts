import { type Cli, type Command, command, type Group, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { messageOf } from "../../kernel/values.ts";
import { MAX_STATE_CHARS } from "./limits.ts";
import { opinionOn, opinionText, readQuery } from "./opinion.ts";
import type { Choice, Failure } from "./ports.ts";

const EXIT_CODES: Partial<Record<Failure["cause"], number>> = { "invalid-key": 3, "no-balance": 4 };
/** The least whole number of MiB that holds any state within the limit. */
const MAX_STDIN_BYTES = Math.ceil(3 * MAX_STATE_CHARS / 2 ** 20) * 2 ** 20;

function choiceOf(operand: string): Choice {
  const [key, ...description] = operand.split("=");
  return { key, description: description.join("=") };
}

function stateOnStdin({ terminal }: Cli): string {
  try {
    return terminal.readInput(MAX_STDIN_BYTES);
  } catch (error) {
    throw new Error(`Cannot read the state: ${messageOf(error)}.`);
  }
}

function asking(picks: boolean): Command {
  return command({
    operands: picks ? "QUESTION KEY[=TEXT] KEY[=TEXT]…" : "QUESTION",
    details:
      "The question and the state are sent to TypeSafe, with the key in TYPESAFE_API_KEY. It exits 3 when the key\n" +
      "is refused, 4 when the balance is spent, and 1 on any other failure.",
    flags: { state: { value: "TEXT", doc: "The facts to judge, or - to read them from stdin" }, ...JSON_FLAG },
    async run(cli, flags, [question, ...rest]): Promise<number> {
      if (!picks && rest.length > 0) throw new UsageError("Cannot ask: the question must be one operand, so quote it.");
      const state = flags.state === "-" ? stateOnStdin(cli) : flags.state;
      const query = readQuery({ question, state, options: picks ? rest.map(choiceOf) : undefined });
      cli.terminal.progress("Asking Jev");
      const opinion = await opinionOn(cli, query);
      if (flags.json) cli.terminal.json(opinion);
      else cli.terminal["cause" in opinion ? "warn" : "print"](opinionText(opinion));
      return "cause" in opinion ? EXIT_CODES[opinion.cause] ?? 1 : 0;
    },
  });
}

export default {
  commands: [
    { name: "yes", summary: "Get the probability of a yes", load: () => Promise.resolve({ default: asking(false) }) },
    {
      name: "pick",
      summary: "Get one of several options picked",
      load: () => Promise.resolve({ default: asking(true) }),
    },
    { name: "serve", summary: "Serve the second_opinion tool over MCP on stdio", load: () => import("./serve.ts") },
  ],
} satisfies Group;
