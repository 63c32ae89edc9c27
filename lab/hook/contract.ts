/** What Claude Code does with a hook on each event: from its types and docs, and measured where a test can. */

/** The terms that a hook works under on one event. */
export interface Contract {
  /** What the matcher is compared with; `names` are all the values it can have. Absent: the matcher is ignored. */
  matches?: { field: string; names?: readonly string[] };
  /** What exit 2 does: it stops the action, or only hands stderr to the model or the user. Absent: nothing. */
  exit2?: "blocks" | "tells the model" | "tells the user";
  /** The event reads `"decision": "block"`. */
  decision?: true;
  /** The fields that it reads in `hookSpecificOutput`. */
  fields?: readonly string[];
  /** It uses standard output that is not JSON. */
  plainText?: true;
  /** The default timeout in seconds, where it is not the usual one. */
  timeout?: number;
}

/** The default timeout of a command hook, in seconds. */
export const USUAL_TIMEOUT = 600;

/** Longer context is cut, and saved to a file that the model would have to read. */
export const CONTEXT_LIMIT = 10_000;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The built-in tools. An MCP server's are named `mcp__<server>__<tool>`. */
const TOOLS: readonly string[] = words(`
  Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree ExitPlanMode
  ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell Projects PushNotification
  Read ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup
  SendMessage SendUserFile Skill StructuredOutput TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite
  ToolSearch WebFetch WebSearch Workflow Write`);

/** Former names that a matcher may still use for a tool. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = { Agent: "Task", TaskStop: "KillShell" };

/** Tools of earlier releases, which a hook may name for their sake. */
export const RETIRED_TOOLS: readonly string[] = words("MultiEdit NotebookRead LS TodoRead BashOutput SlashCommand");

const on = (field: string, names?: string): Contract["matches"] => ({ field, names: names ? words(names) : undefined });
const tool = { field: "tool_name", names: TOOLS };
const context = ["additionalContext"];
const permission = ["permissionDecision", "permissionDecisionReason"];
const compaction = on("trigger", "manual auto");
const elicitation: Contract = { matches: on("mcp_server_name"), exit2: "blocks", fields: ["action", "content"] };

const CONTRACTS: Record<string, Contract> = {
  PreToolUse: { matches: tool, exit2: "blocks", decision: true, fields: [...permission, "updatedInput", ...context] },
  PreSkillShellCommand: { matches: tool, exit2: "blocks", decision: true, fields: [...permission, "updatedInput"] },
  PermissionRequest: { matches: tool, fields: ["decision"] },
  PermissionDenied: { matches: tool, fields: ["retry"] },
  PostToolUse: {
    matches: tool,
    exit2: "tells the model",
    decision: true,
    fields: [...context, "classifierContext", "updatedToolOutput", "updatedMCPToolOutput"],
  },
  PostToolUseFailure: { matches: tool, exit2: "tells the model", decision: true, fields: context },
  PostToolBatch: { exit2: "blocks", decision: true, fields: context },
  UserPromptSubmit: {
    exit2: "blocks",
    decision: true,
    fields: [...context, "sessionTitle", "suppressOriginalPrompt"],
    plainText: true,
    timeout: 30,
  },
  UserPromptExpansion: {
    matches: on("command_name"),
    exit2: "blocks",
    decision: true,
    fields: [...context, "suppressOriginalPrompt"],
    plainText: true,
  },
  Setup: { matches: on("trigger", "init maintenance"), exit2: "tells the user", fields: context, plainText: true },
  SessionStart: {
    matches: on("source", "startup resume clear compact fork"),
    exit2: "tells the user",
    fields: [...context, "initialUserMessage", "sessionTitle", "watchPaths", "reloadSkills"],
    plainText: true,
  },
  SessionEnd: {
    matches: on("reason", "other clear resume logout prompt_input_exit"),
    exit2: "tells the user",
    timeout: 1.5,
  },
  Stop: { exit2: "blocks", decision: true, fields: context },
  StopFailure: {
    matches: on(
      "error",
      `rate_limit overloaded authentication_failed oauth_org_not_allowed account_on_hold verification_required
       billing_error invalid_request model_not_found server_error max_output_tokens cloud_credential_error unknown`,
    ),
  },
  Interrupt: { matches: on("source") },
  SubagentStart: { matches: on("agent_type"), exit2: "tells the user", fields: context },
  SubagentStop: { matches: on("agent_type"), exit2: "blocks", decision: true, fields: context },
  PreCompact: { matches: compaction, exit2: "blocks", decision: true, plainText: true },
  PostCompact: { matches: compaction, exit2: "tells the user" },
  PreModelSwitch: { matches: on("to_model"), exit2: "blocks", decision: true, fields: permission, timeout: 30 },
  PostModelSwitch: { matches: on("to_model"), exit2: "tells the user", fields: context, plainText: true, timeout: 30 },
  Notification: {
    matches: on(
      "notification_type",
      `permission_prompt idle_prompt auth_success elicitation_dialog elicitation_url_dialog elicitation_complete
       elicitation_response agent_needs_input agent_completed quota_auto_resume_fired quota_auto_resume_stale
       quota_auto_resume_disabled`,
    ),
    exit2: "tells the user",
    fields: context,
  },
  MessageDisplay: { fields: ["displayContent"], timeout: 10 },
  TaskCreated: { exit2: "blocks", decision: true },
  TaskCompleted: { exit2: "blocks" },
  TeammateIdle: { exit2: "blocks" },
  Elicitation: elicitation,
  ElicitationResult: elicitation,
  ConfigChange: {
    matches: on("source", "project_settings user_settings local_settings policy_settings skills"),
    exit2: "blocks",
    decision: true,
  },
  InstructionsLoaded: { matches: on("load_reason", "session_start nested_traversal path_glob_match include compact") },
  CwdChanged: { exit2: "tells the user", fields: ["watchPaths"] },
  FileChanged: { matches: on("file_path"), exit2: "tells the user", fields: ["watchPaths"] },
  DirectoryAdded: { matches: on("source", "slash_command register_repo_root") },
  WorktreeCreate: { exit2: "blocks", fields: ["worktreePath"], plainText: true },
  WorktreeRemove: { exit2: "blocks" },
};

/** Every hook event. */
export const HOOK_EVENTS: readonly string[] = Object.keys(CONTRACTS);

/** The terms of an event, if there is one of that name. */
export function contractOf(event: string): Contract | undefined {
  return Object.hasOwn(CONTRACTS, event) ? CONTRACTS[event] : undefined;
}
