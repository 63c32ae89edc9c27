import type { Fields } from "../../kernel/values.ts";

const FEATURES = ["CFC_PROMPT", "CRON", "EXPLORE_PLAN_AGENTS", "FAST_MODE"];

/** The built-in plugins that only add extras. Those for security, privacy, planning and AGENTS.md stay on. */
const PLUGINS = [
  "claude-test",
  "easel",
  "mermaid",
  "mods-guide",
  "plugin-authoring",
  "responsive-mode",
  "you-should-know",
];

export const SETTINGS: Fields = {
  env: Object.fromEntries(FEATURES.map((feature) => [`CLAUDE_CODE_DISABLE_${feature}`, "1"])),
  autoMemoryEnabled: false,
  includeGitInstructions: false,
  fastMode: false,
  syncClaudeAiSkills: false,
  syncClaudeAiPlugins: false,
  disableAgentView: true,
  disableClaudeAiConnectors: true,
  disableBundledSkills: true,
  // Without its bundled skill, the Workflow tool carries that whole guide in each request: 18 kB more.
  disableWorkflows: true,
  bashOutputMaxChars: 4_000,
  enabledPlugins: Object.fromEntries(PLUGINS.map((name) => [`cc-plugin-${name}@builtin`, false])),
};
