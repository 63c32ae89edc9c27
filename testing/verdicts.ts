/** Runs one slice in this process against a real playground, so that a table of calls stays quick. */
import assert from "node:assert/strict";
import { realSource } from "../hooks/adapters/world.ts";
import { openScope } from "../hooks/kernel/config/load.ts";
import { dispatch } from "../hooks/kernel/dispatch.ts";
import type { Payload, ToolInput } from "../hooks/kernel/events.ts";
import { isObjection, type Objection } from "../hooks/kernel/finding.ts";
import { forOneEvent, worldOver } from "../hooks/kernel/world.ts";
import { SLICES } from "../hooks/slices/list.ts";
import type { Playground } from "./playground.ts";

/** A Bash command, or a tool with its input. */
export type Tried = string | readonly [tool: string, input: ToolInput];

/** A slice's objections to a call, under the playground's config files. The call is never run. */
export async function objectionsOf(
  slice: string,
  ground: Playground,
  call: Tried,
  fields: object = {},
): Promise<Objection[]> {
  const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
  const scope = await openScope(worldOver(forOneEvent(realSource(ground.host))), SLICES, ground.project);
  assert.deepEqual(scope.config.problems, []);
  const payload = {
    session_id: crypto.randomUUID(),
    cwd: ground.project,
    hook_event_name: "PreToolUse",
    tool_name,
    tool_input,
    ...fields,
  };
  return (await dispatch(payload as Payload, scope, { only: [slice] })).findings.filter(isObjection);
}

/** Asserts that each call fires the rule that it is listed under, by default `alone`. Those under "pass" fire none. */
export async function assertRules(
  slice: string,
  ground: Playground,
  table: Record<string, readonly Tried[]>,
  { alone = true, fields = {} } = {},
): Promise<void> {
  const wrong: string[] = [];
  for (const [wanted, calls] of Object.entries(table)) {
    for (const call of calls) {
      const found = await objectionsOf(slice, ground, call, fields);
      const fired = new Set(
        found.map(({ rule, text }) => text.startsWith("Cannot check this call") ? "a crash" : rule),
      );
      const got = [...fired].join() || "pass";
      if (got === wanted || !alone && fired.has(wanted)) continue;
      wrong.push(`${JSON.stringify(call)}: wanted ${wanted}, got ${got} ${found[0]?.text ?? ""}`);
    }
  }
  assert.equal(wrong.join("\n"), "");
}

export function edit(file_path: string, old_string: string, new_string: string): Tried {
  return ["Edit", { file_path, old_string, new_string }];
}

export function write(file_path: string, content: string): Tried {
  return ["Write", { file_path, content }];
}
