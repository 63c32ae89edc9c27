/** What each agent runs on, and for how long. */
export const AGENTS = {
  investigator: { model: "claude-haiku-5-5", effort: "medium", maxTurns: 31 },
  researcher: { model: "claude-sonnet-5-5", effort: "medium", maxTurns: 41 },
  reviewer: { model: "claude-opus-5-5", effort: "high", maxTurns: 41 },
  planner: { model: "claude-opus-5-5", effort: "high", maxTurns: 41 },
  implementer: { model: "claude-sonnet-5-5", effort: "medium", maxTurns: 61 },
  debugger: { model: "claude-sonnet-5-5", effort: "high", maxTurns: 61 },
} as const;

export type AgentName = keyof typeof AGENTS;

export const REPORT_WORDS = 400;
