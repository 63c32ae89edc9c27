/** Runs the floor in this process against a real playground, so that a table of commands stays quick. */
import assert from "node:assert/strict";
import { realSource } from "../hooks/adapters/world.ts";
import { configOf } from "../lab/play.ts";
import { type Playground, playground } from "./playground.ts";
import { dispatch } from "../hooks/kernel/dispatch.ts";
import type { Payload } from "../hooks/kernel/events.ts";
import { isObjection, type Objection } from "../hooks/kernel/finding.ts";
import { projectAt } from "../hooks/kernel/scope.ts";
import { forOneEvent, worldOver } from "../hooks/kernel/world.ts";
import { floor } from "../hooks/slices/floor/slice.ts";

/** The floor's objections to an event, by default a PreToolUse. */
export async function objections(ground: Playground, fields: object): Promise<Objection[]> {
  const world = worldOver(forOneEvent(realSource(ground.host)));
  const scope = { world, slices: [floor], config: configOf(), project: projectAt(world, ground.project) };
  const payload = { session_id: "test", cwd: ground.project, hook_event_name: "PreToolUse", ...fields } as Payload;
  return (await dispatch(payload, scope)).findings.filter(isObjection);
}

/** Asserts that each command fires the rule that it is listed under. Those under "pass" fire none. Nothing is run. */
export async function assertVerdicts(
  ground: Playground,
  table: Record<string, string[]>,
  tool = "Bash",
): Promise<void> {
  const wrong: string[] = [];
  for (const [wanted, commands] of Object.entries(table)) {
    for (const command of commands) {
      const found = await objections(ground, { tool_name: tool, tool_input: { command } });
      const fired = found.some(({ rule, text }) => rule === wanted && !text.startsWith("Cannot check this call"));
      if (wanted === "pass" ? found.length === 0 : fired) continue;
      wrong.push(
        `${command}: wanted ${wanted}, got ${found.map(({ rule, text }) => `${rule} (${text})`).join(", ") || "pass"}`,
      );
    }
  }
  assert.equal(wrong.join("\n"), "");
}

/** `assertVerdicts` in a new playground. A list may be one text, with a command on each line. */
export async function assertVerdictsIn(
  fixture: string,
  table: Record<string, string | string[]>,
  prepare = "",
  tool = "Bash",
): Promise<void> {
  await using ground = await playground(fixture);
  await ground.sh(prepare);
  const lists = Object.entries(table).map(([rule, list]) => [rule, typeof list === "string" ? linesOf(list) : list]);
  await assertVerdicts(ground, Object.fromEntries(lists), tool);
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}
