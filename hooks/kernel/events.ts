/** Claude Code's hook events and their payloads. Fields that claudetto does not use are left out. */

/** What every payload holds. */
export interface Common {
  session_id: string;
  cwd: string;
  transcript_path?: string;
  prompt_id?: string;
  permission_mode?: string;
  /** Set inside a subagent. */
  agent_id?: string;
  agent_type?: string;
  /** The requested model, which the served one may differ from. */
  model?: string;
  context_window?: { context_window_size?: number };
}

export type ToolInput = Readonly<Record<string, unknown>>;

interface ToolCall {
  tool_name: string;
  tool_input: ToolInput;
  tool_use_id?: string;
}

interface Stopping {
  stop_hook_active?: boolean;
  last_assistant_message?: string;
  background_tasks?: unknown[];
}

interface OwnFields {
  SessionStart: { source?: string };
  SessionEnd: { reason?: string };
  UserPromptSubmit: { prompt?: string };
  UserPromptExpansion: { prompt?: string; command_name?: string; command_args?: string; command_source?: string };
  PreToolUse: ToolCall;
  PermissionRequest: ToolCall;
  PostToolUse: ToolCall & { tool_response?: unknown; duration_ms?: number };
  PostToolUseFailure: ToolCall & { error?: string; is_interrupt?: boolean; duration_ms?: number };
  Notification: { message?: string; notification_type?: string };
  Stop: Stopping;
  StopFailure: { error?: string; last_assistant_message?: string };
  Interrupt: { source?: string; reason?: string };
  SubagentStart: Record<never, never>;
  SubagentStop: Stopping & { agent_transcript_path?: string };
  PreCompact: { trigger?: string; custom_instructions?: string };
  PostCompact: { trigger?: string };
  PostModelSwitch: { from_model?: string; to_model?: string; source?: string };
  ConfigChange: { source?: string; file_path?: string };
  /** Not Claude Code's own: the plugin's mod relays its events under this name. */
  Mod: { mod_event?: string; input?: Readonly<Record<string, unknown>> };
}

export type EventName = keyof OwnFields;

export type Payload<E extends EventName = EventName> = E extends EventName
  ? Readonly<Common & OwnFields[E] & { hook_event_name: E }>
  : never;

/** What an event's answer can carry, as measured on the real client. */
export interface EventTraits {
  /** The payload field that a handler's `match` list is compared with. */
  matchOn?: string;
  /** Context reaches the model without costing another request. */
  context?: boolean;
  blocks?: boolean;
  /** The user sees a `systemMessage`. */
  notices?: boolean;
}

export const EVENTS: Readonly<Record<EventName, EventTraits>> = {
  SessionStart: { matchOn: "source", context: true, notices: true },
  SessionEnd: { matchOn: "reason" },
  UserPromptSubmit: { context: true, blocks: true, notices: true },
  UserPromptExpansion: { matchOn: "command_name", context: true, blocks: true },
  PreToolUse: { matchOn: "tool_name", context: true, notices: true },
  PermissionRequest: { matchOn: "tool_name" },
  PostToolUse: { matchOn: "tool_name", context: true, blocks: true, notices: true },
  PostToolUseFailure: { matchOn: "tool_name", context: true },
  Notification: { matchOn: "notification_type" },
  Stop: { blocks: true, notices: true },
  StopFailure: {},
  Interrupt: {},
  SubagentStart: { matchOn: "agent_type", context: true },
  SubagentStop: { matchOn: "agent_type", blocks: true },
  PreCompact: { matchOn: "trigger", blocks: true },
  PostCompact: { matchOn: "trigger" },
  PostModelSwitch: {},
  ConfigChange: { matchOn: "source", blocks: true },
  Mod: { matchOn: "mod_event" },
};

export const EVENT_NAMES = Object.keys(EVENTS) as readonly EventName[];

/** The subcommand that serves an event: its name in kebab case. */
export function subcommandOf(event: EventName): string {
  return event.replace(/\B[A-Z]/g, "-$&").toLowerCase();
}

/** The event that a subcommand serves, if it serves one. */
export function eventOf(subcommand: string): EventName | undefined {
  return EVENT_NAMES.find((event) => subcommandOf(event) === subcommand);
}

export function isEventName(name: unknown): name is EventName {
  return typeof name === "string" && Object.hasOwn(EVENTS, name);
}

/** The tools that change one file, named by `tool_input.file_path`. */
export const EDIT_TOOLS = ["Edit", "MultiEdit", "Write"] as const;

/** The tools that run `tool_input.command`. */
export const SHELL_TOOLS = ["Bash", "PowerShell"] as const;

/** The transcript of whoever caused an event. A subagent's events name the main one, though it has its own. */
export function transcriptOf({ transcript_path: main, agent_id: agent }: Readonly<Common>): string | undefined {
  return main && agent ? `${main.replace(/\.jsonl$/, "")}/subagents/agent-${agent}.jsonl` : main;
}
