/** Writes the pages that are made from the slices' declarations. With `--check`, it only says which are stale. */
import { asJsonSchema, configSchema } from "../hooks/kernel/config/schema.ts";
import { rulesOf } from "../hooks/kernel/slice.ts";
import { runProgram } from "../hooks/adapters/process.ts";
import { readText } from "../hooks/adapters/disk.ts";
import { processHost } from "../hooks/adapters/host.ts";
import { withLf } from "../hooks/kernel/edit.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { configPage } from "./docs/config_page.ts";
import { rulesPage } from "./docs/rules_page.ts";
import { ROOT, say } from "./repo.ts";

/** The text of each generated file, by its path in the repository. */
async function generatedFiles(): Promise<Record<string, string>> {
  const rules = await rulesOf(SLICES);
  const schema = asJsonSchema(configSchema(SLICES, rules.map(({ rule }) => rule)));
  return {
    "docs/rules.md": await formatted("md", rulesPage(SLICES, rules)),
    "docs/config-reference.md": await formatted("md", configPage(SLICES)),
    "claudetto.schema.json": await formatted("json", JSON.stringify(schema, null, 2)),
  };
}

/** The generated files that differ from what the declarations give now, with the text that they should have. */
export async function staleFiles(): Promise<[path: string, text: string][]> {
  return Object.entries(await generatedFiles())
    .filter(([path, text]) => withLf(readText(`${ROOT}/${path}`, Infinity) ?? "") !== text);
}

async function formatted(extension: string, stdin: string): Promise<string> {
  const options = { cwd: ROOT, timeoutMs: 60_000, stdin };
  const ran = await runProgram(processHost, Deno.execPath(), ["fmt", "--ext", extension, "-"], options);
  if (ran?.code !== 0) throw new Error(`Cannot format a generated file: ${ran?.stderr}`);
  return ran.stdout;
}

if (import.meta.main) {
  const check = Deno.args.includes("--check");
  const stale = await staleFiles();
  for (const [path, text] of stale) {
    if (!check) Deno.writeTextFileSync(`${ROOT}/${path}`, text);
    say(check ? `${path} is stale. Run \`deno task docs\`.` : `Wrote ${path}`);
  }
  if (check && stale.length > 0) Deno.exit(1);
}
