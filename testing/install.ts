/** A playground in which claudetto is installed, and real Claude Code run in it. */
import assert from "node:assert/strict";
import type { Ran } from "../hooks/adapters/process.ts";
import { type Run, runScenario, type Scenario } from "../lab/sandbox/run.ts";
import { claudeCode } from "../scripts/tools.ts";
import { BINARY, type Playground } from "./playground.ts";

export const USER_SETTINGS = "~/.claude/settings.json";

/** Runs `claudetto setup`, which must succeed. */
export async function setup(ground: Playground, ...args: string[]): Promise<Ran> {
  const ran = await ground.run(["setup", ...args]);
  assert.equal(ran.code, 0, ran.stderr);
  return ran;
}

/** Installs with hooks that name the built binary, which saves copying it. */
export function installInPlace(ground: Playground, ...args: string[]): Promise<Ran> {
  return setup(ground, "--apply", "--binary", BINARY, ...args);
}

// deno-lint-ignore no-explicit-any
export function jsonIn(ground: Playground, name = USER_SETTINGS): any {
  return JSON.parse(ground.read(name));
}

/** Plays a scenario with only what is installed in the playground. */
export async function playInClient({ home, project }: Playground, scenario: Scenario): Promise<Run> {
  return runScenario(scenario, { claude: await claudeCode(), home, project, config: `${home}/.claude` });
}
