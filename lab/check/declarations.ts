/** Finds the hooks that a settings file or a plugin declares, and what is wrong before any of them runs. */
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { nearestWord } from "../../hooks/kernel/nearest_word.ts";
import { lineAt } from "../../hooks/kernel/text.ts";
import { contractOf, HOOK_EVENTS } from "../hook/contract.ts";
import type { CommandHook } from "../hook/invoke.ts";
import { error, type Problem, warning } from "../hook/problem.ts";
import { checkMatcher, matches } from "./matcher.ts";

/** A problem, and the line of the file that causes it. */
export type LineProblem = Problem & { line: number };

/** One hook of a file. */
export interface Declaration {
  event: string;
  matcher?: string;
  type: string;
  line: number;
  matcherLine?: number;
  /** Present for a hook that the lab can run. */
  hook?: CommandHook;
}

/** All that the check needs from a file. */
export interface Declarations {
  hooks: Declaration[];
  /** The file's `env`, which hooks inherit. */
  env: Record<string, string>;
  problems: LineProblem[];
}

const REQUIRED: Record<string, string[]> = {
  command: ["command"],
  http: ["url"],
  mcp_tool: ["server", "tool"],
  prompt: ["prompt"],
  agent: ["prompt"],
};

const COMMAND_FIELDS: Record<string, Node["type"]> = {
  type: "string",
  command: "string",
  args: "array",
  if: "string",
  shell: "string",
  timeout: "number",
  onFailure: "string",
  statusMessage: "string",
  once: "boolean",
  async: "boolean",
  asyncRewake: "boolean",
};

/** A timeout of this many seconds or more was most likely meant as milliseconds. */
const SUSPECT_TIMEOUT = 1000;

type Report = (node: Node, ...problems: Problem[]) => void;

/** Reads the text of a settings file, a `hooks.json` or a `plugin.json`. */
export function readDeclarations(text: string, isPlugin: boolean): Declarations {
  const found: Declarations = { hooks: [], env: {}, problems: [] };
  const report: Report = (node, ...problems) =>
    found.problems.push(...problems.map((problem) => ({ ...problem, line: lineAt(text, node.offset) })));

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (errors.length > 0 || root?.type !== "object") {
    const cause = errors[0] ? printParseErrorCode(errors[0].error) : "no object";
    const message = `Not valid JSON (${cause}), so no hook loads. Comments and trailing commas are not allowed.`;
    return { ...found, problems: [{ ...error("syntax", message), line: lineAt(text, errors[0]?.offset ?? 0) }] };
  }

  const top = fieldsOf(root, report);
  found.env = Object.fromEntries([...fieldsOf(top.get("env"), report)].map(([name, node]) => [name, `${node.value}`]));
  for (const [key, node] of top) {
    if (contractOf(key)) report(node, error("shape", `${key} is ignored here. Put it inside "hooks".`));
    else if (key !== "hooks" && /^hooks?$/i.test(key)) report(node, error("shape", `Write "hooks", not "${key}".`));
    else if (key === "disableAllHooks" && node.value) report(node, warning("shape", `"${key}" turns every hook off.`));
  }
  const events = top.get("hooks");
  if (events && events.type !== "object") report(events, error("shape", '"hooks" must map events to lists.'));

  for (const [event, groups] of fieldsOf(events, report)) {
    if (!contractOf(event)) {
      const meant = nearestWord(event, HOOK_EVENTS);
      const advice = meant ? `Did you mean ${meant}?` : `The events are ${HOOK_EVENTS.join(", ")}.`;
      report(groups, error("unknown-event", `${event} is not an event, so its hooks never run. ${advice}`));
    } else if (groups.type !== "array") report(groups, error("shape", `${event} must be a list of matcher groups.`));
    else {
      for (
        const { node, matcherNode, ...declared } of groups.children!.flatMap((one) =>
          readGroup(one, event, isPlugin, report)
        )
      ) {
        found.hooks.push({
          ...declared,
          line: lineAt(text, node.offset),
          matcherLine: matcherNode && lineAt(text, matcherNode.offset),
        });
      }
    }
  }
  return found;
}

function readGroup(
  group: Node,
  event: string,
  isPlugin: boolean,
  report: Report,
): (Omit<Declaration, "line"> & { node: Node; matcherNode?: Node })[] {
  const fields = fieldsOf(group, report);
  const [hooks, matcherNode] = [fields.get("hooks"), fields.get("matcher")];
  if (hooks?.type !== "array" || (matcherNode && matcherNode.type !== "string")) {
    const example = '{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }';
    report(group, error("shape", `This ${event} entry does not load. Write it as ${example}.`));
    return [];
  }
  for (const [key, node] of fields) {
    if (key === "hooks" || key === "matcher") continue;
    if (nearestWord(key, ["matcher"])) report(node, error("shape", `Write "matcher", not "${key}".`));
    else if (key in COMMAND_FIELDS) report(node, error("shape", `"${key}" is ignored here. Put it on the hook.`));
  }
  const matcher = matcherNode?.value;
  if (matcherNode) report(matcherNode, ...checkMatcher(matcher, event, contractOf(event)!));

  return hooks.children!.map((node) => {
    const hook = node.type === "object" ? getNodeValue(node) : {};
    const faults = shapeFaults(fieldsOf(node, report), isPlugin);
    const loads = !faults.some((fault) => fault.severity === "error");
    report(node, ...faults, ...loads ? optionFaults(hook, event, matcher) : []);
    return {
      event,
      matcher,
      type: hook.type,
      node,
      matcherNode,
      hook: loads && hook.type === "command" ? hook : undefined,
    };
  });
}

function shapeFaults(fields: Map<string, Node>, isPlugin: boolean): Problem[] {
  const type = fields.get("type")?.value;
  if (!Object.hasOwn(REQUIRED, type)) {
    return [error("shape", `A hook needs a "type", one of ${Object.keys(REQUIRED).join(", ")}.`)];
  }
  const faults = REQUIRED[type].filter((key) => !fields.get(key)?.value)
    .map((key) => error("shape", `A hook of type ${type} needs the text "${key}".`));
  if (fields.get("timeout")?.value <= 0) faults.push(error("shape", '"timeout" must be above 0, or nothing loads.'));
  if (type !== "command") return faults;

  for (const [key, node] of fields) {
    const meant = nearestWord(key, Object.keys(COMMAND_FIELDS));
    if (meant !== key) faults.push(warning("shape", `"${key}" is ignored.${meant ? ` Did you mean "${meant}"?` : ""}`));
    else if (node.type !== COMMAND_FIELDS[key] || node.children?.some((item) => item.type !== "string")) {
      faults.push(
        error("shape", `"${key}" must be ${key === "args" ? "a list of strings" : `a ${COMMAND_FIELDS[key]}`}.`),
      );
    } else if (!isPlugin && JSON.stringify(getNodeValue(node)).includes("${CLAUDE_PLUGIN_ROOT}")) {
      faults.push(error("missing-command", "Only a plugin has ${CLAUDE_PLUGIN_ROOT}. Use ${CLAUDE_PROJECT_DIR}."));
    }
  }
  return faults;
}

function optionFaults(hook: CommandHook, event: string, matcher: string | undefined): Problem[] {
  const faults: Problem[] = [];
  if ((hook.timeout ?? 0) >= SUSPECT_TIMEOUT) {
    faults.push(warning("timeout", `"timeout" is in seconds, so this is ${Math.round(hook.timeout! / 60)} minutes.`));
  }
  if (typeof hook.if !== "string") return faults;
  const tool = hook.if.split("(")[0];
  if (contractOf(event)?.matches?.field !== "tool_name") {
    faults.push(error("matcher", `"if" filters tool calls, so on ${event} the hook never runs. Remove it.`));
  } else if (!tool.startsWith("mcp__") && !matches(matcher, tool)) {
    faults.push(error("matcher", `"if" wants ${tool}, which the matcher leaves out, so the hook never runs.`));
  }
  return faults;
}

function fieldsOf(node: Node | undefined, report: Report): Map<string, Node> {
  const fields = new Map<string, Node>();
  for (const { children: [key, value] = [] } of node?.type === "object" ? node.children! : []) {
    const earlier = fields.get(key.value);
    if (earlier) report(earlier, error("shape", `"${key.value}" comes twice, and only the last counts. Merge them.`));
    fields.set(key.value, value);
  }
  return fields;
}
