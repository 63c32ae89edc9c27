import { join, resolve } from "pathe";
import { runProgram } from "../../hooks/adapters/process.ts";
import { TESTED_CLIENT } from "../../hooks/kernel/client.ts";
import { type Cli, command, JSON_FLAG, UsageError } from "../../hooks/kernel/command.ts";
import { oneLine } from "../../hooks/kernel/text.ts";
import { type Definitions, settingsSchemas } from "./schemas.ts";

const SDK = "@anthropic-ai/claude-agent-sdk";
/** It reads types with the TypeScript compiler, which is too large to ship in a binary that starts on every call. */
const GENERATOR = { name: "ts-json-schema-generator", version: "2.4.0" };
const STEP_TIMEOUT_MS = 180_000;

export default command({
  details: `Reads the types that ${SDK} publishes for that version. Needs npm and Node.`,
  flags: {
    out: { value: "DIR", doc: "Where to write the two schemas" },
    version: { value: "X", doc: `The Claude Code version (default: the installed one, else ${TESTED_CLIENT})` },
    ...JSON_FLAG,
  },
  async run(cli, flags): Promise<void> {
    if (!flags.out) throw new UsageError("Cannot write schemas: name a folder with --out");
    const version = flags.version ?? await installedVersion(cli) ?? TESTED_CLIENT;
    if (!/^\d+\.\d+\.\d+$/.test(version)) {
      throw new UsageError(`Cannot use --version ${version}: it takes a version such as ${TESTED_CLIENT}`);
    }
    const dir = await Deno.makeTempDir({ prefix: "claudetto-schema-" });
    const definitions = await publishedTypes(cli, version, dir).finally(() => Deno.remove(dir, { recursive: true }));
    const files = Object.entries(settingsSchemas(definitions, version)).map(([name, schema]) => {
      const path = resolve(cli.cwd, flags.out!, name);
      cli.world.files.write(path, `${JSON.stringify(schema, null, 2)}\n`);
      return path;
    });
    if (flags.json) cli.terminal.json({ version, files });
    else cli.terminal.print(`Wrote the schemas of Claude Code ${version}:\n${files.map((f) => `  ${f}`).join("\n")}`);
  },
});

async function installedVersion({ host, cwd }: Cli): Promise<string | undefined> {
  return (await runProgram(host, "claude", ["--version"], { cwd, timeoutMs: 10_000 }))?.stdout.match(/^[\d.]+/)?.[0];
}

async function publishedTypes(cli: Cli, version: string, dir: string): Promise<Definitions> {
  async function step(program: string, ...args: string[]): Promise<string> {
    const ran = await runProgram(cli.host, program, args, { cwd: dir, timeoutMs: STEP_TIMEOUT_MS });
    if (ran?.code === 0) return ran.stdout;
    const why = ran ? oneLine(ran.stderr, 300) : `${program} is not on PATH`;
    throw new Error(`Cannot get the types of Claude Code ${version}: ${why}`);
  }

  // An SDK release shares its last number with the client that it goes with.
  const patch = version.split(".")[2];
  const dependencies = { [SDK]: `0.2.${patch} || 0.3.${patch}`, [GENERATOR.name]: GENERATOR.version };
  cli.world.files.write(join(dir, "package.json"), JSON.stringify({ dependencies }));
  cli.terminal.progress(`Fetching the types of Claude Code ${version}`);
  await step("npm", "install", "--ignore-scripts", "--omit=optional", "--legacy-peer-deps", "--no-audit");
  const { claudeCodeVersion } = JSON.parse(cli.world.files.read(join(dir, "node_modules", SDK, "package.json"))!);
  if (claudeCodeVersion !== version) {
    throw new Error(`Cannot get the types of Claude Code ${version}: the nearest SDK is for ${claudeCodeVersion}`);
  }

  const entry = `import type { HookEvent, Settings } from "./node_modules/${SDK}/sdk";
    export type Published = [Settings, HookEvent];`;
  cli.world.files.write(join(dir, "entry.ts"), entry);
  const generator = join(dir, "node_modules", GENERATOR.name, "bin", `${GENERATOR.name}.js`);
  const options = ["--path", "entry.ts", "--type", "Published", "--no-type-check", "--additional-properties"];
  return JSON.parse(await step("node", generator, ...options)).definitions;
}
