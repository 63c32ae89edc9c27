import { serveTools, type Tool } from "../../adapters/mcp_server.ts";
import { command } from "../../kernel/command.ts";
import type { Scope } from "../../kernel/scope.ts";
import { MAX_OPTIONS, MIN_OPTIONS } from "./limits.ts";
import { opinionOn, opinionText, readQuery } from "./opinion.ts";

const LISTING: Tool["listing"] = {
  description: "Asks Jev, an outside decision model, a yes-or-no question or to pick an option, and gives " +
    "probabilities. It sees only what you pass, which leaves this machine.",
  inputSchema: {
    type: "object",
    required: ["question"],
    properties: {
      question: { type: "string" },
      state: { type: "string", description: "The facts to judge" },
      options: {
        type: "array",
        description: "Leave out for yes or no",
        minItems: MIN_OPTIONS,
        maxItems: MAX_OPTIONS,
        items: {
          type: "object",
          required: ["key"],
          properties: { key: { type: "string", pattern: "^[^=]+$" }, description: { type: "string" } },
        },
      },
    },
  },
};

function secondOpinion(scope: Scope): Tool {
  return {
    name: "second_opinion",
    listing: LISTING,
    async call(input): Promise<string> {
      const opinion = await opinionOn(scope, readQuery(input));
      if ("cause" in opinion) throw new Error(opinionText(opinion));
      return opinionText(opinion);
    },
  };
}

export default command({
  details: "It offers the tool only while the `decide` slice is on.",
  run: (cli) => serveTools("decide", cli.config.isOn("decide") ? [secondOpinion(cli)] : []),
});
