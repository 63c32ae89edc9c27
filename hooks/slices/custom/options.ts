import { option, type Schema } from "../../kernel/config/option.ts";

/** A rule as the config spells it. Where a list is meant, one text will do. */
export interface Declared {
  readonly name: string;
  readonly message: string;
  readonly outcome?: "ask" | "deny";
  readonly program?: string | readonly string[];
  readonly args?: string | readonly string[];
  readonly unless?: string | readonly string[];
  readonly paths?: string | readonly string[];
  readonly access?: "write" | "any";
}

function oneOrMore(description: string): Schema {
  return { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }], description };
}

const RULE: Schema = {
  type: "object",
  required: ["name", "message"],
  properties: {
    name: { type: "string", description: "The rule's id is `custom/` and this" },
    message: { type: "string", description: "Why the call is stopped, and what to do in its place" },
    outcome: { type: "string", enum: ["ask", "deny"], description: "Default: ask" },
    program: oneOrMore("Any of these programs, each with its subcommands if it has any, such as `git push`"),
    args: oneOrMore("All of these arguments must be there; `*` is any text, and `a|b` is either"),
    unless: oneOrMore("Any of these arguments lets the call pass"),
    paths: oneOrMore(
      "Any of these paths, or what lies in them: from the project's top, `~/` or `/`, with `*` for any text",
    ),
    access: {
      type: "string",
      enum: ["write", "any"],
      description:
        "Whether `paths` count when changed, or also when read or named. Default: `any` with a program, else `write`",
    },
  },
};

export const options = {
  rules: option<readonly Declared[]>(
    { type: "array", items: RULE },
    [],
    "Your own rules; see [Control](control.md#your-own-rules)",
    { adds: true },
  ),
};
