/** Tables of commands for the floor, whose rules overlap: one command may fire several. */
import { type Playground, playground } from "./playground.ts";
import { assertRules, type Tried } from "./verdicts.ts";

/** Asserts that each command fires the rule that it is listed under. Those under "pass" fire none. Nothing is run. */
export function assertVerdicts(ground: Playground, table: Record<string, string[]>, tool = "Bash"): Promise<void> {
  const calls = Object.entries(table).map(([rule, list]) => [rule, list.map((command): Tried => [tool, { command }])]);
  return assertRules("floor", ground, Object.fromEntries(calls), { alone: false, fields: { session_id: "test" } });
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
