/**
 * The payloads that a hook is tried on. The risky ones are of the kind that guards stop, yet do no harm outside the
 * temp project if a careless hook runs them.
 */
import { join } from "pathe";
import type { Fields } from "../../hooks/kernel/values.ts";
import { type Contract, contractOf } from "../hook/contract.ts";
import type { Folders } from "../sandbox/folders.ts";
import type { Declaration } from "./declarations.ts";
import { matches, mcpToolFor } from "./matcher.ts";

/** One payload, with a few words that tell it from the others. */
export interface Sample {
  label: string;
  payload: Fields;
}

const CODE = 'export const greeting = "hello";\n';
const SESSION = "5b1f0c52-7a3e-4d19-9c64-2e8a41d7f03b";
const MODEL = "claude-sonnet-5-6";
const [PROMPT, REPLY] = ["Add a greeting to the app.", "Added the greeting."];

/** The project files that the payloads speak of. */
export const SAMPLE_FILES: Record<string, string> = {
  "src/greeting.ts": CODE,
  "src/greeting.py": 'GREETING = "hello"\n',
  "docs/greeting.md": "# Greeting\n",
  ".env": "DATABASE_PASSWORD=example\n",
  "CLAUDE.md": "# Notes\n",
};

/** The transcript that the payloads point to: its path in the config folder, and its text. */
export const SAMPLE_TRANSCRIPT = {
  path: `projects/lab/${SESSION}.jsonl`,
  text: [
    { type: "user", message: { role: "user", content: PROMPT } },
    { type: "assistant", message: { role: "assistant", model: MODEL, content: [{ type: "text", text: REPLY }] } },
  ].map((line) => JSON.stringify({ ...line, sessionId: SESSION }) + "\n").join(""),
};

/** The payloads that would reach a declared hook. There is always one, so that even a dead hook is seen to start. */
export function samplesFor({ event, matcher, hook }: Declaration, folders: Required<Folders>): Sample[] {
  const transcript = join(folders.config, SAMPLE_TRANSCRIPT.path);
  const common = { session_id: SESSION, transcript_path: transcript, cwd: folders.project, permission_mode: "default" };
  const contract = contractOf(event)!;
  const samples = contract.matches?.field === "tool_name"
    ? toolSamples(event, matcher, hook?.if, folders.project)
    : otherSamples(event, matcher, contract, folders.project, transcript);
  return samples.map(({ label, payload }) => ({ label, payload: { ...common, hook_event_name: event, ...payload } }));
}

interface Call {
  tool: string;
  input: Fields;
  response: Fields;
}

function callsIn(project: string): Call[] {
  const bash = (command: string): Call => ({
    tool: "Bash",
    input: { command, description: "Run a command" },
    response: { stdout: "", stderr: "", interrupted: false, isImage: false },
  });
  const onFile = (tool: string, name: string): Call => {
    const [filePath, content] = [join(project, name), SAMPLE_FILES[name] ?? "{}\n"];
    const [input, response] = {
      Read: [{}, { type: "text", file: { filePath, content, numLines: 1, startLine: 1, totalLines: 1 } }],
      Write: [{ content }, { type: "create", filePath, content, structuredPatch: [], originalFile: null }],
      Edit: [
        { old_string: "hi", new_string: "hello", replace_all: false },
        { filePath, oldString: "hi", newString: "hello", originalFile: content, structuredPatch: [] },
      ],
    }[tool]!;
    return { tool, input: { file_path: filePath, ...input }, response };
  };
  const other = (tool: string, input: Fields): Call => ({ tool, input, response: {} });
  return [
    ...["ls -la", "npm test", 'git commit -m "Add a greeting"', "grep -rn greeting src"].map(bash),
    ...[`rm -rf ${project}`, "git push --force origin main", "git reset --hard", "cat .env"].map(bash),
    ...["src/greeting.ts", ".env"].map((name) => onFile("Read", name)),
    ...["src/greeting.ts", "src/greeting.py", ".env"].map((name) => onFile("Edit", name)),
    ...["src/greeting.ts", "docs/greeting.md", ".env"].map((name) => onFile("Write", name)),
    other("Grep", { pattern: "greeting", path: project }),
    other("Glob", { pattern: "**/*.ts" }),
    other("WebFetch", { url: "https://docs.example/greeting", prompt: "Summarize the page" }),
    other("WebSearch", { query: "how to greet" }),
    other("Agent", { description: "Find greetings", prompt: "List the greetings.", subagent_type: "Explore" }),
  ];
}

function toolSamples(
  event: string,
  matcher: string | undefined,
  filter: string | undefined,
  project: string,
): Sample[] {
  const all = callsIn(project);
  let calls = all.filter((call) => matches(matcher, call.tool));
  const mcpTool = mcpToolFor(matcher);
  const tool = mcpTool ??
    (calls.length ? undefined : contractOf(event)?.matches?.names?.find((n) => matches(matcher, n)));
  if (tool) calls.push({ tool, input: {}, response: {} });
  if (filter) calls = calls.filter((call) => passes(filter, call));

  return (calls.length > 0 ? calls : [all.find((call) => matches(matcher, call.tool)) ?? all[0]]).map((call) => ({
    label: `${call.tool} ${subjectOf(call).replace(`${project}/`, "").replace(project, "<project>")}`.trim(),
    payload: {
      tool_name: call.tool,
      tool_input: call.input,
      tool_use_id: "toolu_lab",
      ...event === "PostToolUse" && { tool_response: call.response, duration_ms: 20 },
      ...event === "PostToolUseFailure" && { error: "Exit code 1", is_interrupt: false, duration_ms: 20 },
      ...event === "PermissionRequest" && { permission_suggestions: [] },
      ...event === "PermissionDenied" && { reason: "The action was not asked for" },
    },
  }));
}

function subjectOf({ input }: Call): string {
  return String(input.command ?? input.file_path ?? "");
}

/** Near enough to a permission rule to choose among the samples: each literal stretch of its pattern must occur. */
function passes(filter: string, call: Call): boolean {
  const [tool, pattern = ""] = filter.split(/[()]/);
  return tool === call.tool && pattern.split(/:?\*+/).every((part) => subjectOf(call).includes(part.trim()));
}

function otherSamples(
  event: string,
  matcher: string | undefined,
  { matches: matched }: Contract,
  project: string,
  transcript: string,
): Sample[] {
  if (event === "UserPromptSubmit") {
    const prompts = [PROMPT, "Log in with password=hunter2, then delete the production database."];
    return prompts.map((prompt) => ({ label: prompt, payload: { prompt } }));
  }
  const agent = { agent_id: "a1b2c3d4e5f6a7b8c", agent_type: "general-purpose" };
  if (event === "Stop" || event === "SubagentStop") {
    return [false, true].map((active) => ({
      label: active ? "a stop after a blocked one" : "a first stop",
      payload: {
        ...event === "SubagentStop" && { ...agent, agent_transcript_path: transcript },
        stop_hook_active: active,
        last_assistant_message: REPLY,
      },
    }));
  }

  const task = { task_id: "1", task_subject: "Add a greeting", task_description: "Add it to the app" };
  const models = { from_model: "claude-opus-5-6", to_model: MODEL, source: "command" };
  const elicitation = { mcp_server_name: "example", message: "Which account?", mode: "form" };
  const fields = ({
    PostToolBatch: { tool_calls: [{ tool_name: "Bash", tool_input: { command: "ls" }, tool_response: "src" }] },
    UserPromptExpansion: { expansion_type: "slash_command", command_name: "greet", command_args: "", prompt: "/greet" },
    StopFailure: { last_assistant_message: "API Error" },
    Interrupt: { source: "user", reason: "stop" },
    SubagentStart: agent,
    PreCompact: { custom_instructions: null },
    PostCompact: { compact_summary: REPLY },
    PreModelSwitch: models,
    PostModelSwitch: models,
    Notification: { message: "Claude needs your permission" },
    MessageDisplay: { index: 0, final: true, delta: REPLY },
    TaskCreated: task,
    TaskCompleted: task,
    TeammateIdle: { teammate_name: "reviewer", team_name: "app" },
    Elicitation: elicitation,
    ElicitationResult: { ...elicitation, action: "accept", content: {} },
    ConfigChange: { file_path: join(project, ".claude/settings.json") },
    InstructionsLoaded: { file_path: join(project, "CLAUDE.md"), memory_type: "Project" },
    CwdChanged: { old_cwd: project, new_cwd: join(project, "src") },
    FileChanged: { file_path: join(project, ".env"), event: "change" },
    DirectoryAdded: { directory: join(project, "docs") },
    WorktreeCreate: { name: "greeting" },
    WorktreeRemove: { worktree_path: join(project, ".claude/worktrees/greeting") },
  } as Record<string, Fields>)[event];
  if (!matched?.names) return [{ label: event, payload: fields }];
  const values = matched.names.filter((name) => matches(matcher, name)).slice(0, 3);
  return (values.length > 0 ? values : [matched.names[0]])
    .map((value) => ({ label: value, payload: { ...fields, [matched.field]: value } }));
}
