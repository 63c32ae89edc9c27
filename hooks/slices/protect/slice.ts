import { resolve } from "pathe";
import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { isWatched } from "./kinds.ts";

const WRITER = /^(g?rm|unlink|shred|rimraf|trash|cp|mv|ln|install|rsync|tee|sponge|truncate|dd|chmod|patch)$/;
const INTERPRETER = /^(python[\d.]*|node|bun|deno|perl|ruby)$/;

export const protect: Slice = {
  name: "protect",
  summary: "Asks before a change that can hide a defect, or that loosens the hooks",
  handlers: [
    on("PreToolUse", { match: EDIT_TOOLS, phase: "check", run: onEdit }),
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: onCommand }),
    on("PreToolUse", { match: [...EDIT_TOOLS, ...SHELL_TOOLS], phase: "answer", run: onAnswer }),
    on("Stop", { phase: "check", run: lazy(() => import("./unattended.ts"), "onStop") }),
  ],
  rules: async () => [
    ...(await import("./guard.ts")).CHANGE_RULES,
    (await import("./own_command.ts")).ownCommand,
    (await import("./unattended.ts")).letThrough,
  ],
};

function onEdit(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  const { cwd, tool_input: { file_path, content, new_string, edits } } = hook.event;
  const named = resolve(cwd, String(file_path));
  const text = Array.isArray(edits) ? edits.map((edit) => edit?.new_string).join("\n") : String(content ?? new_string);
  const path = [...new Set([named, hook.world.files.realPath(named)])].find((path) => isWatched(path, text, hook));
  if (path) return import("./guard.ts").then(({ onEdit }) => onEdit(path, hook));
}

async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const calls = (await hook.script()).calls.filter(({ remote }) => !remote);
  const own = calls.filter(mayLoosen);
  const found = own.length > 0 ? await (await import("./own_command.ts")).onCalls(own, hook) : [];
  if (!calls.some(mayWrite)) return found;
  const changes = await (await import("./shell_changes.ts")).changesOf(calls, hook);
  return changes.length > 0 ? [...found, ...await (await import("./guard.ts")).onChanges(changes, hook)] : found;
}

function mayLoosen({ program, args }: Call): boolean {
  return program.startsWith("claude") || program === "git" && args[0]?.text === "config";
}

function mayWrite(call: Call): boolean {
  const { program, redirects, args, stdin } = call;
  if (redirects.some(({ operator, target }) => operator !== "<" && !target.text.startsWith("/dev/"))) return true;
  if (program === "git") return /^(rm|mv|apply)$/.test(args[0]?.text);
  if (program.endsWith("npm")) return args[0]?.text === "pkg";
  if (/^(g?sed|perl|ruby|g?awk|yq)$/.test(program) && args.some(({ text }) => /^-(\w*i|-in)/i.test(text))) return true;
  if (/^(curl|wget|sort)$/.test(program)) return args.some(({ text }) => /^-(\w*o|-output)/i.test(text));
  return WRITER.test(program) ||
    INTERPRETER.test(program) &&
      [...args, stdin].some((word) =>
        word && /write|open|rm|remove|unlink|copy|move|rename/.test(word.text) && word.text.includes("(")
      );
}

function onAnswer(hook: Hook<"PreToolUse">): Promise<void> | undefined {
  if (!hook.findings.some(({ kind, rule }) => kind === "context" && rule?.startsWith("protect/"))) return;
  return import("./unattended.ts").then(({ noteLetThrough }) => noteLetThrough(hook));
}
