/** Changes for the tests and the benchmark of `claudetto spec`. */
import assert from "node:assert/strict";
import type { Playground, RunIn } from "./playground.ts";

export const CHANGES = ".claudetto/spec/changes";

export interface PackagePlan {
  readonly wave?: number;
  readonly deps?: readonly string[];
  readonly owns?: readonly string[];
  readonly satisfies?: readonly string[];
  readonly verify?: string;
}

export function packageText(id: string, plan: PackagePlan = {}): string {
  const fields = { wave: 1, deps: [], owns: [`src/${id}.ts`], satisfies: ["REQ-1"], verify: "true", ...plan };
  const keys = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
  const sections = ["Goal", "Context", "Steps", "Acceptance", "Boundaries"].map((name) =>
    `\n## ${name}\n\nOf ${id}.\n`
  );
  return `---\nschema: 1\nkind: package\nid: ${id}\ntitle: Part ${id}\n${keys}status: planned\n---\n${
    sections.join("")
  }`;
}

/** Runs `claudetto spec` and gives its stdout. It must succeed. */
export async function spec(ground: Playground, line: string | readonly string[], options?: RunIn): Promise<string> {
  const { code, stdout, stderr } = await ground.run(
    ["spec", ...typeof line === "string" ? line.split(" ") : line],
    options,
  );
  assert.equal(code, 0, `spec ${line}\n${stdout}${stderr}`);
  return stdout;
}

/** Runs `claudetto spec` and gives its stderr. It must exit 1, and leave each file of the store as it was. */
export async function refused(ground: Playground, line: string, options?: RunIn): Promise<string> {
  const contents = (): Promise<string> => ground.sh("find .claudetto -type f -exec cksum {} + 2>/dev/null | sort");
  const before = await contents();
  const { code, stdout, stderr } = await ground.run(["spec", ...line.split(" ")], options);
  assert.equal(code, 1, `spec ${line}\n${stdout}${stderr}`);
  assert.equal(await contents(), before);
  return stderr;
}

/** Creates a change, and writes over its template text. */
export async function draft(ground: Playground, id: string, size = "large", ...flags: string[]): Promise<void> {
  const listing = await spec(ground, ["specify", id, "--size", size, ...flags]);
  for (const [file] of listing.matchAll(/\.claudetto\S+/g)) {
    const text = ground.read(file).replace("[FILL IN: a name]", "Greet").replace(/\[FILL IN.*/g, "It MUST greet.");
    ground.write({ [file]: text });
  }
}

/** A large change, taken as far as `planned`. */
export async function planned(ground: Playground, id: string, plans: Record<string, PackagePlan>): Promise<void> {
  await draft(ground, id);
  await spec(ground, `specify ${id}`);
  for (const [name, plan] of Object.entries(plans)) {
    ground.write({ [`${CHANGES}/${id}/packages/${name}.md`]: packageText(name, plan) });
  }
  await spec(ground, `plan ${id}`);
}

/** The state of a change and of each package, as `status` gives them. */
export async function states(ground: Playground, id: string): Promise<Record<string, string>> {
  const [change] = JSON.parse(await spec(ground, `status ${id} --json`)).changes;
  return Object.fromEntries([change, ...change.packages].map(({ id, state }) => [id, state]));
}
