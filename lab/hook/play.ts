/** Plays a case through any hook command, in a temp project built from the case. */
import { join, relative } from "pathe";
import { readText, replaceFile, statOf } from "../../hooks/adapters/disk.ts";
import type { Answer } from "../../hooks/kernel/answer.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { shellQuote } from "../../hooks/kernel/text.ts";
import { type Fields, isFields, textOf } from "../../hooks/kernel/values.ts";
import { type Case, payloadOf, type Step } from "../case.ts";
import { SAMPLE_TRANSCRIPT } from "../check/samples.ts";
import type { Exit } from "../../hooks/adapters/process.ts";
import { snapshotText, type StepResult } from "../replay.ts";
import { commitAll, createSandbox, git } from "../sandbox/folders.ts";
import { CaseProject } from "./case_project.ts";
import { contractOf } from "./contract.ts";
import { type Effect, readRun } from "./effect.ts";
import { hookEnv, invokeHook } from "./invoke.ts";
import { filesNamedBy, rootFor, Stage } from "./stage.ts";

/** What a step expects of a hook: its effect, and the text of files afterwards (null for none). */
export type HookOutcome = Effect & {
  files?: Record<string, string | null>;
  /** What a hook gave that broke its contract. A case that holds this accepts that very fault. */
  broken?: { exit: number; stdout: string };
};

/** The hook to play cases through. */
export interface HookUnderTest {
  command: string;
  env: Record<string, string>;
  waitSeconds: number;
}

const OUTCOME_KEYS = ["verdict", "reason", "context", "notice", "input", "files", "broken"];

/** Runs the hook on each step in turn. The steps share one project, so a hook that keeps state can be tested. */
export async function playThroughHook(cli: Cli, hook: HookUnderTest, labCase: Case): Promise<StepResult[]> {
  const sandbox = await createSandbox();
  try {
    const folders = { home: sandbox.home, project: sandbox.project };
    const project = new CaseProject(labCase, folders);
    project.apply(labCase);
    const root = rootFor(cli, hook.command);
    const command = anchored(cli, hook.command, root, folders.project);
    new Stage(cli, root, folders).addScripts([hook]);
    // Where both have a file, the case's wins.
    project.apply(labCase);
    await commitAll(folders);
    if (labCase.branch) await git(folders, "branch", "--move", "--force", "--", labCase.branch);

    const results: StepResult[] = [];
    for (const step of labCase.steps) {
      project.apply(step);
      results.push(await playStep({ ...hook, command }, project, step, project.toReal(payloadOf(labCase, step))));
    }
    return results;
  } finally {
    await sandbox[Symbol.asyncDispose]();
  }
}

/** The command with each of the user's files named by its whole path, so that a script finds its own neighbours. */
function anchored(cli: Cli, command: string, root: string, project: string): string {
  const isTheCases = (path: string): boolean =>
    path.startsWith(`${root}/`) && !!statOf(join(project, relative(root, path)));
  const found = filesNamedBy(cli, { command }, root).filter(({ span, path }) => span && !isTheCases(path));
  const named = [...new Map(found.map((file) => [file.span!.start, file])).values()];
  for (const { span, path } of named.sort((a, b) => b.span!.start - a.span!.start)) {
    command = `${command.slice(0, span!.start)}${shellQuote(path)}${command.slice(span!.end)}`;
  }
  return command;
}

async function playStep(hook: HookUnderTest, project: CaseProject, step: Step, given: Fields): Promise<StepResult> {
  const event = String(given.hook_event_name);
  if (!contractOf(event)) throw new Error(`its hook_event_name, ${event}, is not an event`);
  const named = textOf(given.transcript_path) ?? "";
  const transcript = project.pathOf(project.nameOf(named) ?? `~/.claude/${SAMPLE_TRANSCRIPT.path}`);
  if (!statOf(transcript)) replaceFile(transcript, SAMPLE_TRANSCRIPT.text);
  const folder = project.nameOf(String(given.cwd));
  const cwd = folder ? project.pathOf(folder) : project.folders.project;
  Deno.mkdirSync(cwd, { recursive: true });

  const expected = expectationOf(step.expect, event);
  const target = project.nameOf(fileOf(given) ?? "");
  const read = (name: string): string | null => readText(project.pathOf(name));
  const before = target && read(target);
  const place = { cwd, env: { ...hookEnv(project.folders), ...hook.env }, timeoutMs: hook.waitSeconds * 1000 };
  const exit = await invokeHook(hook, `${JSON.stringify({ ...given, transcript_path: transcript })}\n`, place);

  const { outcome, errors } = outcomeOf(exit, event);
  const names = [...Object.keys(expected.files ?? {}), ...target && read(target) !== before ? [target] : []];
  const files = names.length > 0 ? { files: Object.fromEntries(names.map((name) => [name, read(name)])) } : {};
  const actual = project.toCase({ ...outcome, ...files });
  return {
    // claudetto's own rules and marks are not this hook's to match.
    step: { ...step, fires: undefined, marks: undefined, stored: undefined, expect: asAnswer(expected) },
    snapshot: { expect: asAnswer(actual) },
    consulted: [],
    changed: !meets(actual, expected),
    faults: exit.timedOut
      ? [`The hook gave no answer in ${hook.waitSeconds} s.`]
      : project.toCase(expected.broken && meets(actual, expected) ? [] : errors),
  };
}

/** A run as a case records it, and the ways in which it broke its contract. */
export function outcomeOf(exit: Exit, event: string): { outcome: HookOutcome; errors: string[] } {
  const { effect, problems } = readRun(exit, event);
  const errors = problems.filter(({ severity }) => severity === "error");
  const started = !errors.some(({ code }) => code === "missing-command" || code === "not-executable");
  const broken = errors.length > 0 && started && { broken: { exit: exit.code, stdout: exit.stdout.trim() } };
  return { outcome: { ...effect, ...broken }, errors: errors.map(({ message }) => message) };
}

/** The file that a payload's tool call is about. */
export function fileOf({ tool_input: input }: Fields): string | undefined {
  return isFields(input) ? textOf(input.file_path ?? input.notebook_path) : undefined;
}

/** An outcome as a step's `expect` holds it: null when the hook did nothing. */
export function asAnswer(outcome: HookOutcome): Answer {
  return Object.keys(outcome).length > 0 ? { ...outcome } : null;
}

/** A step may state the outcome itself, or what a hook would print to get it. */
function expectationOf(expect: Answer | undefined, event: string): HookOutcome {
  if (!expect) return {};
  if (isFields(expect) && Object.keys(expect).every((key) => OUTCOME_KEYS.includes(key))) return expect;
  const stdout = typeof expect === "string" ? expect : JSON.stringify(expect);
  const { effect, problems } = readRun({ code: 0, stdout, stderr: "" }, event);
  if (problems.length === 0) return effect;
  throw new Error(`its "expect" is neither a hook's answer nor an object of ${OUTCOME_KEYS.join(", ")}`);
}

/** An expected text need only be part of the real one, and a reason can be left out. */
function meets(actual: HookOutcome, expected: HookOutcome): boolean {
  const holds = (real = "", part?: string): boolean => part === undefined ? real === "" : real.includes(part);
  const exact = ({ verdict, input, files, broken }: HookOutcome): string =>
    snapshotText({ expect: { verdict, input, files, broken } });
  return exact(actual) === exact(expected) && holds(actual.reason, expected.reason ?? "") &&
    holds(actual.context, expected.context) && holds(actual.notice, expected.notice);
}
