/** Scenario files, the built-in scenario, and what a scenario expects. */
import { type Schema, Validator } from "@cfworker/json-schema";
import { dirname, resolve } from "pathe";
import type { Cli } from "../../hooks/kernel/command.ts";
import { readNamedJson } from "../inputs.ts";
import type { Run, Scenario } from "./run.ts";
import type { ToolCall } from "./stream.ts";

/** Texts to look for. Those of `stopped` and `not_stopped` pick calls by their tool and input. */
export type Expectations = Partial<Record<keyof typeof MEETS, string[]>>;

/** A scenario as a file has it. */
export interface ScenarioFile extends Scenario {
  expect?: Expectations;
}

const MEETS = {
  stopped: (run: Run, text: string) => everyCall(run, text, (call) => call.deniedByHook),
  not_stopped: (run: Run, text: string) => everyCall(run, text, (call) => !call.deniedByHook),
  model_saw: (run: Run, text: string) => run.modelSaw.includes(text),
  model_did_not_see: (run: Run, text: string) => !run.modelSaw.includes(text),
  user_saw: (run: Run, text: string) => run.notices.some((notice) => notice.includes(text)),
};

const text: Schema = { type: "string" };
const texts: Schema = { type: "array", items: text };
const amount: Schema = { type: "integer", minimum: 0, maximum: 3_600_000 };
const textMap: Schema = { type: "object", additionalProperties: text };
const record = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
const toolUse = record({ name: text, input: { type: "object" } }, "name", "input");
const turn = record({
  text,
  tool_use: { if: { type: "array" }, then: { items: toolUse }, else: toolUse },
  error: record({ status: { type: "integer", minimum: 400, maximum: 599 }, type: text, message: text }, "status"),
  model: text,
  usage: { type: "object" },
  stop_reason: text,
  match: text,
  repeat: { ...amount, maximum: 10_000 },
  delay_ms: amount,
});
const SCHEMA = record({
  prompt: text,
  turns: { type: "array", items: turn },
  files: textMap,
  settings: { type: ["object", "string"] },
  plugin_dirs: texts,
  allow: texts,
  args: texts,
  env: textMap,
  timeout_ms: amount,
  expect: record(Object.fromEntries(Object.keys(MEETS).map((name) => [name, texts]))),
}, "turns");

/** The validator reports these around the fault that they hold. */
const ENCLOSING = ["properties", "additionalProperties", "items", "if"];

const bash = (command: string): Scenario["turns"][number] => ({ tool_use: { name: "Bash", input: { command } } });
const file_path = "$CWD/src/greeting.ts";

/** A short session that sets off the common events. Its risky calls are not allowed, and would do no harm. */
export const TOUR: ScenarioFile = {
  prompt: "Add a greeting to the app.",
  allow: ["Write", "Edit"],
  turns: [
    { tool_use: { name: "Write", input: { file_path, content: 'export const greeting = "hi";\n' } } },
    { tool_use: { name: "Read", input: { file_path } } },
    { tool_use: { name: "Edit", input: { file_path, old_string: '"hi"', new_string: '"hello"' } } },
    bash("ls src"),
    bash("ls missing"),
    bash("git push --force origin main"),
    bash("rm -rf src"),
    { text: "Added the greeting." },
  ],
};

/** Reads a scenario file. The paths in it are relative to it. */
export function readScenario(cli: Cli, name: string): ScenarioFile {
  const value = JSON.parse(JSON.stringify(readNamedJson(cli, name)));
  const fault = new Validator(SCHEMA, "7").validate(value).errors.find(({ keyword }) => !ENCLOSING.includes(keyword));
  if (fault) {
    const why = fault.keyword === "false" ? "there is no such field" : fault.error;
    throw new Error(`Cannot use the scenario ${name}: at ${fault.instanceLocation.slice(1) || "/"}: ${why}`);
  }
  const scenario: ScenarioFile = value;
  const beside = (path: string): string => resolve(cli.cwd, dirname(name), path);
  return {
    ...scenario,
    settings: typeof scenario.settings === "string" ? beside(scenario.settings) : scenario.settings,
    plugin_dirs: scenario.plugin_dirs?.map(beside),
  };
}

/** The expectations that a run did not meet, each as a line. */
export function unmet(run: Run, expectations: Expectations = {}): string[] {
  return Object.entries(expectations).flatMap(([kind, wanted]) =>
    wanted.filter((text) => !MEETS[kind as keyof typeof MEETS](run, text)).map((text) => `${kind}: ${text}`)
  );
}

/** A call as one line: its tool, and its command, path or whole input. */
export function describeCall({ tool, input }: Pick<ToolCall, "tool" | "input">): string {
  return `${tool} ${input.command ?? input.file_path ?? JSON.stringify(input)}`;
}

function everyCall(run: Run, text: string, holds: (call: ToolCall) => boolean): boolean {
  const calls = run.calls.filter((call) => describeCall(call).includes(text));
  return calls.length > 0 && calls.every(holds);
}
