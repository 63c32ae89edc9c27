import { amount, flag, option, type Policy, type Schema, text } from "../../kernel/config/option.ts";

/** A gate as the config gives it. What it leaves out comes from the built-in gate of that marker, if there is one. */
export interface GateSetting {
  readonly marker: string;
  readonly how?: string;
  readonly required?: boolean;
  readonly evidence?: "none" | "checks" | "report";
}

const WORDS: Schema = { type: "string" };
const GATE: Schema = {
  type: "object",
  properties: {
    marker: WORDS,
    how: WORDS,
    required: { type: "boolean" },
    evidence: { type: "string", enum: ["none", "checks", "report"] },
  },
  required: ["marker"],
};

const INSIDE: Policy<string> = { needsTrust: (path) => /^[/\\]|^\w:|\.\./.test(path) };

export const options = {
  stateFile: text(".claude/local/state.md", "The state file, from the top of the work tree", INSIDE),
  gates: option<readonly (string | GateSetting)[]>(
    { type: "array", items: { anyOf: [WORDS, GATE] } },
    ["Code review loop", "Simplified", "Verified", "E2E verified"],
    "The checklist items that hold back shipping, each a marker or a whole gate",
  ),
  reports: text("tests/e2e/reports", "The folder of end-to-end reports", INSIDE),
  changelog: text("docs/CHANGELOG.md", "The changelog that a larger change must touch", INSIDE),
  changelogFiles: amount(4, "How many changed files call for a changelog entry"),
  requireChangelog: flag(false, "Ask for a changelog entry even while that file does not exist"),
  fetchSeconds: option({ type: "number", minimum: 0.1, maximum: 20 }, 5, "How long the drift check's fetch may take"),
  askModel: flag(false, "Have `setup` add a prompt hook in which a model reviews each subagent's answer", {
    needsTrust: (on) => on,
  }),
};
