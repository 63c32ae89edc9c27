/** Made-up history for tests and benchmarks. */
import type { Playground } from "./playground.ts";
import { addTurns } from "../hooks/slices/eta/history.ts";
import { readPrompt } from "../hooks/slices/eta/prompt/read.ts";
import { type Turn, turnFrom } from "../hooks/slices/eta/turn.ts";

/** A Monday. */
export const START = Date.parse("2026-01-05T10:00:00Z");

export type Made = Partial<Turn> & { prompt?: string };

/** Finished turns of a minute, an hour apart in one session, but for what `made` says. */
export function madeTurns(made: readonly Made[]): Turn[] {
  return made.map(({ prompt = "Fix the login crash", ...known }, i) =>
    turnFrom({
      ...readPrompt(prompt),
      id: `turn-${i}`,
      session: "past",
      started_at: new Date(START + i * 3_600_000).toISOString(),
      seconds: 60,
      source: "hooks",
      ...known,
    })
  );
}

export function times<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

/** Puts turns in the history of a playground's project, and gives the project's store folder. */
export async function seed({ world, project }: Playground, turns: readonly Turn[]): Promise<string> {
  const folder = `projects/${await world.files.projectId(project)}`;
  addTurns(world.store, folder, turns);
  return folder;
}

/** What `claudetto eta … --json` prints. */
// deno-lint-ignore no-explicit-any
export async function report(ground: Playground, ...args: string[]): Promise<any> {
  const { code, stdout, stderr } = await ground.run(["eta", ...args, "--json"]);
  if (code !== 0) throw new Error(`Cannot run eta ${args.join(" ")}: ${stderr}`);
  return JSON.parse(stdout);
}
