/** Which events a matcher selects, and why one selects none. */
import { nearestWord } from "../../hooks/kernel/nearest_word.ts";
import { type Contract, RETIRED_TOOLS, TOOL_ALIASES } from "../hook/contract.ts";
import { error, type Problem, warning } from "../hook/problem.ts";

/** Claude Code reads a matcher of these characters as a list of exact names, and any other as a regular expression. */
const NAME_LIST = /^[\w\s,|-]+$/;
const MCP_TOOL = /^mcp__.+__.+/;

/** Whether `matcher` selects an event whose matched field is `value`. */
export function matches(matcher: string | undefined, value: string): boolean {
  if (!matcher || matcher === "*") return true;
  const names = [value, TOOL_ALIASES[value] ?? value];
  if (NAME_LIST.test(matcher)) return namesIn(matcher).some((name) => names.includes(name));
  return names.some((name) => compile(matcher)?.test(name));
}

/** The name of an MCP tool that `matcher` selects, if it asks for any. */
export function mcpToolFor(matcher = ""): string | undefined {
  const guesses = namesIn(matcher.replace(/\(([^|()]*)[^()]*\)/g, "$1"))
    .map((part) => part.replace(/\.[*+]/g, "example").replace(/[^\w-]/g, ""))
    .filter((name) => name.startsWith("mcp__"))
    .flatMap((name) => [name, `${name}__tool`]);
  return guesses.find((name) => MCP_TOOL.test(name) && matches(matcher, name));
}

/** What is wrong with a matcher on an event. */
export function checkMatcher(matcher: string | undefined, event: string, contract: Contract): Problem[] {
  if (!matcher || matcher === "*" || matcher === ".*") return [];
  if (!contract.matches) {
    return [warning("matcher", `${event} ignores matchers, so the hook runs every time. Remove "${matcher}".`)];
  }
  const { field, names } = contract.matches;
  // FileChanged takes file names, which need not be patterns.
  if (field === "file_path") return [];
  const never = (why: string): Problem[] => [error("matcher", `The matcher "${matcher}" can never match: ${why}`)];
  const isTool = field === "tool_name";

  const rule = /^(\w+)\(.*\)$/.exec(matcher);
  if (isTool && rule && !names?.some((name) => matches(matcher, name))) {
    return never(`it sees only the tool's name. Write "matcher": "${rule[1]}", and "if": "${matcher}" on the hook.`);
  }
  if (!NAME_LIST.test(matcher) && !compile(matcher)) return never("it is not a valid regular expression.");
  if (!names) return [];

  const isLive = (part: string): boolean => names.some((name) => matches(part, name)) || isTool && MCP_TOOL.test(part);
  if (!NAME_LIST.test(matcher)) {
    if (names.some((name) => matches(matcher, name)) || isTool && /mcp|__/.test(matcher)) return [];
    // A name has no dot, slash or space, but an MCP tool's may hold any word.
    if (isTool && /^\.[*+]/.test(matcher) && !/\\\.|[/ ]/.test(matcher)) {
      return [
        warning("matcher", `The matcher "${matcher}" fits no built-in tool, so only an MCP tool can set it off.`),
      ];
    }
    const meant = names.find((name) => compile(matcher, "i")?.test(name));
    return never(meant ? `letter case counts. Write ${meant}.` : whatItSees(field, names));
  }

  const parts = namesIn(matcher);
  const advice = (part: string): string => adviceFor(part, field, names);
  if (!parts.some(isLive)) return never(advice(parts[0] ?? ""));
  return parts.filter((part) => !isLive(part) && !RETIRED_TOOLS.includes(part)).map((part) =>
    (nearestWord(part, names) ? error : warning)("matcher", `"${part}" in the matcher can never match: ${advice(part)}`)
  );
}

function adviceFor(name: string, field: string, names: readonly string[]): string {
  if (name.startsWith("mcp_")) return "a plain name must be the whole name. Write mcp__<server>__.* for a server.";
  if (RETIRED_TOOLS.includes(name)) return `Claude Code no longer has the ${name} tool.`;
  const meant = nearestWord(name, names);
  return meant ? `did you mean ${meant}?` : whatItSees(field, names);
}

function whatItSees(field: string, names: readonly string[]): string {
  const values = field === "tool_name" ? "such as Bash or Edit" : `which is one of ${names.join(", ")}`;
  return `it is compared with ${field}, ${values}.`;
}

function namesIn(matcher: string): string[] {
  return matcher.split(/[|,]/).map((name) => name.trim()).filter(Boolean);
}

function compile(pattern: string, flags?: string): RegExp | undefined {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}
