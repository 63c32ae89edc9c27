/** When to look for instruction files. Most tool calls end here, with a few look-ups and no file read. */
import { basename, dirname } from "pathe";
import { filePathOf } from "../../kernel/edit.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { MAX_PATHS } from "./limits.ts";
import type { Occasion } from "./load.ts";
import { memoryOf } from "./memory.ts";
import { filesAt, nestedPlaces, pathFrom, type Place, startPlaces } from "./places.ts";

/** Claude Code gives these subagents no CLAUDE.md. */
const WITHOUT_INSTRUCTIONS = ["Explore", "Plan"];
const READERS = /^(cat|bat|head|tail|less|more|nl|sed|awk|e?grep|rg|jq|Get-Content)$/i;
const MENTION = /(?<=^|\s)@(?:"([^"\n]+)"|([^\s#]+))/g;

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Findings> {
  const { source } = hook.event;
  const continued = source === "resume" || source === "fork";
  if (!continued) memoryOf(hook).forget();
  // A compaction may come in the middle of a turn, where no prompt follows to bring the rest.
  const leftover = source === "compact" ? "point" : "keep";
  return loadAt(hook, await startPlaces(hook), { start: true, leftover, inherited: source === "fork" });
}

export async function onSubagentStart(hook: Hook<"SubagentStart">): Promise<Findings> {
  if (WITHOUT_INSTRUCTIONS.includes(hook.event.agent_type ?? "")) return;
  return loadAt(hook, await startPlaces(hook), { start: true });
}

export function onPrompt(hook: Hook<"UserPromptSubmit">): Promise<Findings> | undefined {
  // A blocked prompt's context is dropped.
  if (hook.findings.some(({ kind }) => kind === "block")) return;
  const { prompt = "", cwd } = hook.event;
  const mentioned = [...prompt.matchAll(MENTION)].slice(0, MAX_PATHS)
    .map(([, quoted, bare]) => pathFrom(cwd, quoted ?? bare.replace(/[,.;:!?)]+$/, ""), hook));
  return loadAt(hook, nestedPlaces(hook, existing(hook, mentioned)), { waiting: memoryOf(hook).takeWaiting() });
}

export async function onToolUse(hook: Hook<"PostToolUse">): Promise<Findings> {
  const { tool_name, tool_input } = hook.event;
  const path = filePathOf(hook.event);
  if (!path) {
    const read = (await hook.script()).calls.flatMap(pathsReadBy).slice(0, MAX_PATHS);
    return loadAt(hook, nestedPlaces(hook, existing(hook, read)), {});
  }
  const whole = tool_name === "Write" || (tool_name === "Read" && !tool_input.offset && !tool_input.limit);
  return loadAt(hook, nestedPlaces(hook, [path]), { shown: whole ? path : undefined });
}

function pathsReadBy(call: Call): string[] {
  const operands = READERS.test(call.program) ? call.operands().map((word) => call.path(word)) : [];
  return [...operands, ...call.redirects.map(({ operator, path }) => operator === "<" ? path : null)]
    .filter((path) => path !== null);
}

/** Those that are files below a folder of the project. */
function existing(hook: Hook, paths: readonly string[]): string[] {
  return paths.filter((path) => nestedPlaces(hook, [path]).length > 0 && hook.world.files.stat(path)?.kind === "file");
}

function loadAt(
  hook: Hook,
  places: readonly Place[],
  occasion: Omit<Occasion, "places" | "paths">,
): Promise<Findings> | undefined {
  const { files } = hook.world;
  const memory = memoryOf(hook);
  const paths = places.flatMap((place) => filesAt(place, "AGENTS"))
    // `nearest` passes over a folder that may not be entered, where `stat` would throw.
    .filter((path) => files.nearest(dirname(path), [basename(path)], dirname(path)))
    // A start takes up a file again if its text has changed.
    .filter((path) => memory.isNew("path", path) || occasion.start);
  if (paths.length === 0 && !occasion.waiting) return;
  return import("./load.ts").then(({ loadFiles }) => loadFiles({ ...occasion, places, paths }, hook));
}
