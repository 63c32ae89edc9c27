/** Puts a command to the guards in a dry run. */
import { realSource } from "../../adapters/world.ts";
import type { Cli } from "../../kernel/command.ts";
import { dispatch } from "../../kernel/dispatch.ts";
import { dryRun, OFFLINE } from "../../kernel/dry_run.ts";
import { type Finding, isObjection } from "../../kernel/finding.ts";
import type { Watch } from "../../kernel/hook.ts";
import { pausedUntil } from "../../kernel/pause.ts";
import type { Call, Script, Write } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { worldOver } from "../../kernel/world.ts";

/** One program that the command would run. */
export interface ReadCall extends Pick<Call, "program" | "cwd" | "wrappers" | "remote" | "file"> {
  readonly args: readonly { readonly text: string; readonly known: boolean }[];
  readonly writes: readonly { readonly kind: Write["kind"]; readonly path: string }[];
}

export interface RuleVerdict {
  readonly rule: string;
  /** `unchecked`: the rule needs a server. */
  readonly verdict: "deny" | "ask" | "unchecked" | "pass";
  readonly messages: readonly string[];
}

export interface Explanation {
  readonly command: string;
  /** The command that the guards saw, if a slice rewrote it. */
  readonly rewritten: string | null;
  readonly calls: readonly ReadCall[];
  /** Why a part could not be read. */
  readonly unseen: readonly string[];
  /** The rules that looked at the command, gravest first. */
  readonly rules: readonly RuleVerdict[];
  readonly paused: boolean;
  /** What the hook would answer. */
  readonly verdict: "deny" | "ask" | "pass";
}

export interface Circumstances {
  readonly tool: string;
  readonly mode: string;
  readonly online: boolean;
}

const GRAVEST_FIRST: readonly RuleVerdict["verdict"][] = ["deny", "ask", "unchecked", "pass"];

export async function explainCommand(
  cli: Cli,
  command: string,
  { tool, mode, online }: Circumstances,
): Promise<Explanation> {
  let script: Script = { calls: [], unseen: [] };
  // Taking the script from a handler shows the very reading that the guards had.
  const witness: Slice = {
    ...cli.slices.find(({ essential }) => essential)!,
    handlers: [on("PreToolUse", { phase: "answer", run: async (hook) => void (script = await hook.script()) })],
  };
  const deciding = cli.slices.map((slice) => ({
    ...slice,
    handlers: slice.handlers?.filter(({ phase }) => phase !== "observe" && phase !== "answer"),
  }));
  const { findings, watches } = await dispatch({
    hook_event_name: "PreToolUse",
    session_id: "explain",
    cwd: cli.cwd,
    permission_mode: mode,
    tool_name: tool,
    tool_input: { command },
  }, {
    ...cli,
    world: worldOver(dryRun(realSource(cli.host), cli.world.store, online)),
    slices: [...deciding, witness],
  });

  const rewrite = findings.findLast((found) => found.kind === "rewrite");
  const verdict = verdictOf(findings);
  return {
    command,
    rewritten: rewrite ? String(rewrite.input.command) : null,
    calls: script.calls.map(readCall),
    unseen: script.unseen.map(({ why }) => why),
    rules: ruleVerdicts(watches, findings),
    paused: await pausedUntil(cli) !== null,
    verdict: verdict === "unchecked" ? "pass" : verdict,
  };
}

function readCall(call: Call): ReadCall {
  const { program, name, cwd, wrappers, remote, file } = call;
  const args = [...program === "" && name.text ? [name] : [], ...call.gitOptions, ...call.args];
  const writes = writesOf(call).map(({ kind, path, target }) => ({ kind, path: path ?? target.text }));
  return { program, args: args.map(({ text, known }) => ({ text, known })), cwd, wrappers, remote, file, writes };
}

function ruleVerdicts(watches: readonly Watch[], answered: readonly Finding[]): RuleVerdict[] {
  // A watch holds what a pause then dropped, and the answer holds what a handler found without a rule.
  const findings = [...watches.flatMap(({ findings = [] }) => findings), ...answered];
  const ids = new Set([...watches, ...answered].flatMap(({ rule }) => rule ?? []));
  return [...ids].sort().map((rule): RuleVerdict => {
    const own = findings.filter((found) => found.rule === rule);
    const messages = new Set(own.flatMap((found) => "text" in found && found.text ? [found.text] : []));
    const verdict = verdictOf(own);
    return { rule, verdict, messages: verdict === "unchecked" ? ["It asks a server. Add --online."] : [...messages] };
  }).sort((a, b) => GRAVEST_FIRST.indexOf(a.verdict) - GRAVEST_FIRST.indexOf(b.verdict));
}

function verdictOf(findings: readonly Finding[]): RuleVerdict["verdict"] {
  const verdicts = findings.map((found) => {
    if ("text" in found && found.text?.includes(OFFLINE)) return "unchecked";
    return !isObjection(found) ? "pass" : found.kind === "ask" ? "ask" : "deny";
  });
  return GRAVEST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "pass";
}
