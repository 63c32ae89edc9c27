/** What comes of a hook's run: its exit code and output, read together as Claude Code reads them. */
import type { Exit } from "../../hooks/adapters/process.ts";
import { type Contract, contractOf } from "./contract.ts";
import { type Output, readOutput } from "./output.ts";
import { error, type Problem, warning } from "./problem.ts";

/** What Claude Code does because of a hook. Empty when the hook changes nothing. */
export interface Effect {
  /** `deny` is a tool call's block. Exit 2 and its JSON spelling have the same effect. */
  verdict?: "deny" | "ask" | "allow" | "defer" | "block" | "halt";
  reason?: string;
  /** Text for the model. */
  context?: string;
  /** Text for the user. */
  notice?: string;
  /** The tool's input, rewritten. */
  input?: unknown;
}

/** An effect, and how the hook broke its contract on the way. */
export interface Reading {
  effect: Effect;
  problems: Problem[];
}

/** The options of a hook that change how its run is read. */
export interface HookOptions {
  async?: boolean;
  asyncRewake?: boolean;
  onFailure?: string;
}

const CANNOT_START =
  /: (command )?not found$|can't open file|cannot open .*No such file|Cannot find module|Module not found|No module named|: No such file or directory$/m;
const NOT_ON_PATH = /^\S*sh: .*: (command )?not found$|^\S+: line \d+: .*: command not found$/m;

/** Reads one run of a hook on `event`. */
export function readRun(
  exit: Pick<Exit, "code" | "stdout" | "stderr">,
  event: string,
  hook: HookOptions = {},
): Reading {
  const contract = contractOf(event) ?? {};
  const output = readOutput(exit.stdout, event, contract);
  const reading = exit.code === 2 ? readExit2(exit, output, event, contract) : readOtherExit(exit, output, event, hook);
  const missing = missingProgram(exit, reading.effect);
  const problems = missing ? [missing] : reading.problems;
  const isVoid = hook.async && !hook.asyncRewake && reading.effect.verdict && contract.exit2 === "blocks";
  if (!isVoid) return { effect: reading.effect, problems };
  const message = `Answers "${reading.effect.verdict}", but an async hook's verdict is ignored. Remove "async".`;
  return { effect: {}, problems: missing ? problems : [...problems, error("ignored-output", message)] };
}

function missingProgram({ code, stderr }: Pick<Exit, "code" | "stderr">, effect: Effect): Problem | undefined {
  const lineOf = (pattern: RegExp): string | undefined => stderr.split(/\r?\n/).find((line) => pattern.test(line));
  if (code === 126) return error("not-executable", `Cannot be run: ${stderr.trim()}. Try chmod +x.`);
  const line = code === 0 ? lineOf(NOT_ON_PATH) : lineOf(CANNOT_START);
  // Python and sh exit 2 for a missing script, but a hook that exits 2 may also be passing on a compiler's complaint.
  const isInterpreter = code !== 2 || /can't open file|sh: \d+: cannot open/i.test(line ?? "");
  if (code !== 127 && !(line && isInterpreter)) return undefined;
  const outcome = code === 0
    ? " It still exits 0, so nobody is told."
    : effect.verdict
    ? " That blocks every time."
    : "";
  return error("missing-command", `Cannot find what it runs: ${(line ?? stderr).trim() || "exit 127"}.${outcome}`);
}

function readExit2(exit: Pick<Exit, "stdout" | "stderr">, output: Output, event: string, contract: Contract): Reading {
  const said = effectOf(output, contract);
  const reason = exit.stderr.trim() || said.reason;
  if (!contract.exit2) {
    const advice = event === "PermissionRequest" ? ' Answer hookSpecificOutput.decision.behavior: "deny".' : "";
    return { effect: said, problems: [error("exit-code", `Exits 2, which ${event} ignores.${advice}`)] };
  }
  if (contract.exit2 === "tells the user") {
    const message = `Exits 2, but ${event} cannot be blocked: the user sees a hook error. Print a systemMessage.`;
    return { effect: { notice: reason }, problems: [warning("exit-code", message)] };
  }
  const effect: Effect = { verdict: blockWord(contract), reason };
  if (reason) return { effect, problems: [] };
  const problem = exit.stdout.trim() && !output.json
    ? error("ignored-output", "Exits 2 with its reason on stdout, where Claude does not see it. Write it to stderr.")
    : warning("no-reason", "Exits 2 without a reason, so Claude cannot tell what to change. Write one to stderr.");
  return { effect, problems: [problem] };
}

function readOtherExit(
  exit: Pick<Exit, "code" | "stdout" | "stderr">,
  output: Output,
  event: string,
  hook: HookOptions,
): Reading {
  const contract = contractOf(event) ?? {};
  const effect = effectOf(exit.code === 0 ? output : { ...output, text: undefined }, contract);
  if (exit.code === 0) return { effect, problems: output.problems };

  const said = (exit.stderr.trim() || exit.stdout.trim()).split("\n").at(-1);
  const fact = `Exits ${exit.code}${said ? ` (${said})` : ""}`;
  if (effect.verdict) {
    return { effect, problems: [warning("exit-code", `${fact}. Its JSON still counts; exit 0.`), ...output.problems] };
  }
  const ignoresOnFailure = hook.async || ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"].includes(event);
  if (hook.onFailure === "block" && contract.exit2 === "blocks" && !ignoresOnFailure) {
    const message = `${fact}, which blocks only because of "onFailure". Exit 2 to block on purpose.`;
    return { effect: { verdict: blockWord(contract), reason: said }, problems: [warning("exit-code", message)] };
  }
  const advice = contract.exit2 === "blocks"
    ? "which is a failure and not a block: the action goes ahead. To block, exit 2."
    : contract.exit2 === "tells the model"
    ? "which Claude is not told of. Exit 2 to give it stderr, or 0 to say nothing."
    : "which the user sees as a failed hook. Exit 0.";
  return { effect, problems: [error("exit-code", `${fact}, ${advice}`)] };
}

function blockWord(contract: Contract): "deny" | "block" {
  return contract.fields?.includes("permissionDecision") ? "deny" : "block";
}

function effectOf({ json, text }: Output, contract: Contract): Effect {
  const { top = {}, specific = {} } = json ?? {};
  const request = (specific.decision ?? {}) as Record<string, unknown>;
  const legacy = top.decision === "block"
    ? blockWord(contract)
    : top.decision === "approve" && blockWord(contract) === "deny"
    ? "allow"
    : undefined;
  const verdict = top.continue === false ? "halt" : specific.permissionDecision ?? request.behavior ?? legacy;
  const effect = {
    verdict,
    reason: verdict && (top.stopReason ?? specific.permissionDecisionReason ?? request.message ?? top.reason),
    context: specific.additionalContext ?? text,
    notice: top.systemMessage,
    input: specific.updatedInput ?? request.updatedInput,
  };
  return Object.fromEntries(Object.entries(effect).filter(([, value]) => value));
}

/** An effect in a few words, such as "deny: no force pushes". */
export function describeEffect({ verdict, reason, context, notice, input }: Effect): string {
  const parts = [
    verdict && (reason ? `${verdict}: ${reason}` : verdict),
    input && `rewrite: ${JSON.stringify(input)}`,
    context && `context: ${context}`,
    notice && `notice: ${notice}`,
  ];
  return parts.filter(Boolean).join("; ") || "no answer";
}
