import { type AgentName, AGENTS } from "./limits.ts";

export { REPORT_WORDS } from "./limits.ts";

/** Which of the six an `agent_type` is. Without the plugin's prefix it is the user's own agent, whatever its name. */
export function agentOf(agentType: unknown): AgentName | undefined {
  const name = typeof agentType === "string" && agentType.startsWith("claudetto:") ? agentType.slice(10) : "";
  return Object.hasOwn(AGENTS, name) ? name as AgentName : undefined;
}

/** After how many turns Claude Code stops this agent, if it is one of the six. */
export function maxTurnsOf(agentType: string | undefined): number | undefined {
  const name = agentOf(agentType);
  return name && AGENTS[name].maxTurns;
}
