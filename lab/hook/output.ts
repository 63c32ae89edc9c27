/** Reads a hook's standard output as Claude Code does, and names what it would ignore or reject. */
import type { Fields } from "../../hooks/kernel/values.ts";
import { CONTEXT_LIMIT, type Contract, contractOf, HOOK_EVENTS } from "./contract.ts";
import { error, type Problem, warning } from "./problem.ts";
import { nearestWord } from "../../hooks/kernel/nearest_word.ts";

/** What Claude Code takes from a hook's standard output. */
export interface Output {
  /** The fields that it reads, with those of `hookSpecificOutput` under `specific`. Absent unless valid JSON came. */
  json?: { top: Fields; specific: Fields };
  /** Plain text, on an event that uses it. */
  text?: string;
  problems: Problem[];
}

/** A field's type, or all the values that it may have. */
type Shape = "string" | "boolean" | "number" | "object" | "array" | readonly string[];

const TOP_FIELDS: Record<string, Shape> = {
  continue: "boolean",
  suppressOutput: "boolean",
  stopReason: "string",
  decision: ["approve", "block"],
  reason: "string",
  systemMessage: "string",
  terminalSequence: "string",
  hookSpecificOutput: "object",
  async: "boolean",
  asyncTimeout: "number",
};

const SPECIFIC_FIELDS: Record<string, Shape> = {
  permissionDecision: ["allow", "deny", "ask", "defer"],
  permissionDecisionReason: "string",
  updatedInput: "object",
  additionalContext: "string",
  decision: "object",
  action: ["accept", "decline", "cancel"],
  retry: "boolean",
  watchPaths: "array",
  sessionTitle: "string",
  displayContent: "string",
};

const ANY_EVENTS_FIELDS = HOOK_EVENTS.flatMap((event) => contractOf(event)?.fields ?? []);
const ANSWER_START = new RegExp(`\\{\\s*["'](${Object.keys(TOP_FIELDS).join("|")})["']\\s*:`);

/** Reads `stdout` for one event. */
export function readOutput(stdout: string, event: string, contract: Contract): Output {
  const text = stdout.trim();
  if (text === "") return { problems: [] };
  if (!text.startsWith("{") || !text.endsWith("}")) return readPlainText(text, event, contract);
  let top: Fields;
  try {
    top = JSON.parse(text);
  } catch (cause) {
    return rejected(`is not valid JSON (${(cause as Error).message}). Print one object, made by a JSON library`);
  }
  if ("hook_event_name" in top) {
    return { problems: [warning("ignored-output", "Prints its input back, which is ignored. Print nothing.")] };
  }

  const fault = misfit(top, TOP_FIELDS) ?? specificFault(top.hookSpecificOutput as Fields | undefined, event, contract);
  if (fault) return rejected(fault);
  const { hookEventName: _, ...specific } = top.hookSpecificOutput as Fields ?? {};
  const readsTop = (key: string): boolean => key in TOP_FIELDS && (key !== "decision" || !!contract.decision);
  const readsSpecific = (key: string): boolean => !!contract.fields?.includes(key);
  const json = { top: pick(top, readsTop), specific: pick(specific, readsSpecific) };
  const saysSomething = Object.keys({ ...json.top, ...json.specific }).some((key) => key !== "hookSpecificOutput");

  const ignored = [
    // An approval that is ignored still lets the action go on, as its author meant.
    ...Object.keys(top).filter((key) => !readsTop(key) && top[key] !== "approve"),
    ...Object.keys(specific).filter((key) => !readsSpecific(key)).map((key) => `hookSpecificOutput.${key}`),
  ];
  const problems = ignored.slice(0, 3).map((path) => ignoredField(path, event, contract, saysSomething));
  return { json, problems: [...problems, ...tooLong(json.specific.additionalContext)] };
}

function readPlainText(text: string, event: string, contract: Contract): Output {
  const used = contract.plainText ? text : undefined;
  if (ANSWER_START.test(text)) {
    const message = "Prints JSON that is cut off or has other text around it, so the answer is lost without a word. " +
      "Print only the JSON, and send the rest to stderr.";
    return { text: used, problems: [error("stray-output", message)] };
  }
  if (used) return { text: used, problems: tooLong(used) };
  const canAnswer = contract.decision || contract.matches?.field === "tool_name" || event === "SubagentStart";
  const message = `Prints plain text, which neither Claude nor the user sees on ${event}. Print JSON with ` +
    "systemMessage for the user or hookSpecificOutput for Claude, or send the text to /dev/null.";
  return { problems: [(canAnswer ? error : warning)("ignored-output", message)] };
}

function rejected(fault: string): Output {
  return { problems: [error("rejected-output", `Claude Code rejects the whole answer: it ${fault}.`)] };
}

function specificFault(specific: Fields | undefined, event: string, contract: Contract): string | undefined {
  if (!specific) return undefined;
  if (!contract.fields) return `has hookSpecificOutput, which ${event} does not take`;
  if (specific.hookEventName !== event) return `lacks "hookEventName": "${event}" in hookSpecificOutput`;
  const fault = misfit(pick(specific, (key) => !!contract.fields?.includes(key)), SPECIFIC_FIELDS);
  if (fault || event !== "PermissionRequest") return fault;
  return misfit({ "decision.behavior": (specific.decision as Fields)?.behavior }, {
    "decision.behavior": ["allow", "deny"],
  });
}

function misfit(object: Fields, shapes: Record<string, Shape>): string | undefined {
  for (const [key, shape] of Object.entries(shapes)) {
    if (!(key in object)) continue;
    const value = object[key];
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    if (typeof shape === "string" ? type === shape : shape.includes(value as string)) continue;
    const wanted = typeof shape === "string" ? `of type ${shape}` : shape.map((word) => `"${word}"`).join(" or ");
    return `has ${JSON.stringify(value) ?? "nothing"} for ${key}, which must be ${wanted}`;
  }
}

function ignoredField(path: string, event: string, contract: Contract, saysSomething: boolean): Problem {
  const key = path.replace("hookSpecificOutput.", "");
  const homes = new Map([
    ...Object.keys(TOP_FIELDS).filter((name) => name !== "decision" || contract.decision).map((name) => [name, name]),
    ...(contract.fields ?? []).map((name) => [name, `hookSpecificOutput.${name}`]),
  ] as [string, string][]);
  const meant = homes.get(nearestWord(key, [...homes.keys()]) ?? "");
  const isMeantToAct = meant || key in TOP_FIELDS || ANY_EVENTS_FIELDS.includes(key) || !saysSomething;
  const advice = meant ? `Write it as ${meant}.` : `It reads ${[...homes.values()].filter(isWorthNaming).join(", ")}.`;
  return (isMeantToAct ? error : warning)("ignored-output", `${event} ignores the field ${path}. ${advice}`);
}

function isWorthNaming(path: string): boolean {
  return path.includes(".") || ["decision", "systemMessage", "continue"].includes(path);
}

function tooLong(context: unknown): Problem[] {
  if (typeof context !== "string" || context.length <= CONTEXT_LIMIT) return [];
  return [warning("long-context", `Adds context of over ${CONTEXT_LIMIT} characters, which is cut. Shorten it.`)];
}

function pick(object: Fields, keep: (key: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keep(key)));
}
