/** Claude Code's own agents that are about Claude Code, not about the user's work. */
export const DROPPED: readonly string[] = ["claude-code-guide", "statusline-setup"];
