import { join, resolve } from "pathe";
import { namesIn, statOf } from "../../hooks/adapters/disk.ts";
import { type Cli, command, JSON_FLAG, UsageError } from "../../hooks/kernel/command.ts";
import { count, listOf, oneLine } from "../../hooks/kernel/text.ts";
import { type Fields, isFields } from "../../hooks/kernel/values.ts";
import { ownerOf } from "../check/check.ts";
import { readDeclarations } from "../check/declarations.ts";
import { Stage } from "../hook/stage.ts";
import { CLAUDE_FLAG, findClaude, readNamedJson } from "../inputs.ts";
import { runAttached } from "../attached.ts";
import { createSandbox, mockClientEnv, type Sandbox, writeFiles } from "./folders.ts";
import { liveEnv, liveWarnings } from "./live.ts";
import { startMockApi } from "./mock_api.ts";
import { showStory, storyOf } from "./report.ts";
import { DEFAULT_PROMPT, inProject, loadArgs, runScenario, type Scenario, setupArgs } from "./run.ts";
import { readScenario, type ScenarioFile, TOUR, unmet } from "./scenario.ts";

const PARTS = ["config", "home", "project"];
/** Settings that would lead a scripted run to a real API, or hand it a real key. */
const REAL_API = /^(ANTHROPIC_(BASE_URL|API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)|CLAUDE_CODE_(USE_|OAUTH_).*|HTTPS?_PROXY)$/i;
const UNKNOWN_FIELD = /frontmatter.*(not recognize|unknown|unrecognized)|(unknown|unrecognized).*frontmatter/i;

/** A scenario whose settings have been read. */
type Play = Omit<ScenarioFile, "settings"> & { settings?: Fields };

export default command({
  operands: "[SCENARIO.json] [claude arguments…]",
  details: "Plays a scenario (default: a short tour of the common events) in real Claude Code against a mock API, " +
    "with no key and no cost. Only the hooks of --settings and --plugin-dir load. Exits 1 if the run fails, a hook " +
    "breaks its contract or an expectation is not met.",
  flags: {
    settings: { value: "FILE", doc: "A settings file to load" },
    "plugin-dir": { value: "DIR", multiple: true, doc: "A plugin to load" },
    dir: { value: "DIR", doc: "Keep the config, HOME and project here" },
    ui: { doc: "Play the scenario in the terminal UI, to see its dialogs and notices" },
    live: { doc: "Run Claude Code on the real API, apart from your own setup" },
    clean: { doc: "Remove the sandbox's folder" },
    "check-frontmatter": { doc: "Exit 1 if Claude Code meets a frontmatter field that it does not know" },
    ...CLAUDE_FLAG,
    ...JSON_FLAG,
  },
  passesFlags: true,
  async run(cli, flags, operands): Promise<number> {
    const dir = flags.dir ? resolve(cli.cwd, flags.dir) : flags.live || flags.clean ? standingFolder(cli) : undefined;
    if (flags.clean) return clean(cli, dir!);
    const file = /^[^-].*\.jsonc?$/i.test(operands[0] ?? "") ? operands.shift() : undefined;
    const scenario = file ? readScenario(cli, file) : TOUR;
    const plugin_dirs = [...scenario.plugin_dirs ?? [], ...flags["plugin-dir"] ?? []].map((d) => resolve(cli.cwd, d));
    const absent = plugin_dirs.find((path) => !statOf(path));
    if (absent) throw new UsageError(`Cannot load the plugin ${absent}: there is no such folder`);
    const source = flags.settings ?? scenario.settings;
    const settings = typeof source === "string" ? readNamedJson(cli, source) : source;
    const play = { ...scenario, settings, plugin_dirs, args: [...scenario.args ?? [], ...operands] };
    const claude = findClaude(cli, flags.claude);

    const sandbox = await createSandbox(dir);
    try {
      if (settings) {
        const { root } = ownerOf(resolve(cli.cwd, typeof source === "string" ? source : file!));
        const hooks = readDeclarations(JSON.stringify(settings), false).hooks.flatMap(({ hook }) => hook ?? []);
        new Stage(cli, root, sandbox).addScripts(hooks);
      }
      if (flags["check-frontmatter"]) return await checkFrontmatter(cli, claude, sandbox, offline(play));
      if (flags.live) return await runLive(cli, claude, sandbox, play, source);
      if (flags.ui) return await runInUi(claude, sandbox, offline(play));
      return await runScripted(cli, claude, sandbox, offline(play), flags.json);
    } finally {
      if (!dir) await sandbox[Symbol.asyncDispose]();
    }
  },
});

/** The default folder of a live run, which keeps its login from one run to the next. */
function standingFolder({ world }: Cli): string {
  const dir = join(world.env.places().temp, `claudetto-sandbox-${Deno.uid() ?? "user"}`);
  const owner = statOf(dir)?.uid;
  if (typeof owner === "number" && owner !== Deno.uid()) throw new Error(`Cannot use ${dir}: another user owns it`);
  return dir;
}

function clean({ terminal }: Cli, dir: string): number {
  const names = namesIn(dir);
  const others = names?.filter((name) => !PARTS.includes(name)) ?? [];
  if (others.length > 0) throw new Error(`Cannot remove ${dir}: it also holds ${listOf(others, 20)}`);
  if (names?.length && names.length < PARTS.length) {
    throw new Error(`Cannot remove ${dir}: it holds only ${listOf(names)}, so it is not a sandbox`);
  }
  if (names) Deno.removeSync(dir, { recursive: true });
  terminal.print(names ? `Removed ${dir}` : `There is no sandbox at ${dir}`);
  return 0;
}

function offline(play: Play): Play {
  const safe = <T>(env: Record<string, T> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(env).filter(([name]) => !REAL_API.test(name)));
  const { apiKeyHelper: _, env, ...settings } = play.settings ?? {};
  return { ...play, env: safe(play.env), settings: { ...settings, env: safe(isFields(env) ? env : {}) } };
}

async function runScripted(cli: Cli, claude: string, sandbox: Sandbox, play: Play, json = false): Promise<number> {
  const { terminal } = cli;
  terminal.progress("Running Claude Code");
  const run = await runScenario(play, { claude, ...sandbox });
  const story = storyOf(run, sandbox.config);
  const pluginErrors: Fields[] = run.lines.find(({ subtype }) => subtype === "init")?.plugin_errors ?? [];
  const failures = [
    ...run.timedOut ? ["Claude Code did not finish in time. Raise timeout_ms in the scenario."] : [],
    ...run.code !== 0 && !run.timedOut ? [`Claude Code exited ${run.code}: ${run.result || run.stderr}`] : [],
    ...pluginErrors.map(({ plugin, message }) => `${plugin}: ${message}`),
    // The client drops a hook that is declared wrongly without a word.
    ...readDeclarations(JSON.stringify(play.settings), false).problems
      .flatMap(({ severity, message }) => severity === "error" ? [`Settings: ${message}`] : []),
    ...unmet(run, play.expect).map((expectation) => `Not as expected: ${expectation}`),
  ];
  const isBroken = story.some((entry) => entry.kind === "hook" && entry.problems.some((p) => p.severity === "error"));
  const ok = failures.length === 0 && !isBroken;
  if (json) {
    const requests = run.requests.map(({ body, text }) => ({ model: body.model, text }));
    terminal.json({ ok, failures, timeline: story, requests });
    return ok ? 0 : 1;
  }

  terminal.print(terminal.colors.bold(`❯ ${oneLine(play.prompt ?? DEFAULT_PROMPT)}`));
  showStory(terminal, story, sandbox.project);
  const totals = [count(run.hooks.length, "hook run"), count(run.calls.length, "tool call")];
  terminal.print(`\n${totals.join(", ")}, ${count(run.requests.length, "request")} to the mock model.`);
  if (run.hooks.length === 0) terminal.print("No hook ran. Load yours with --settings FILE or --plugin-dir DIR.");
  for (const failure of failures) terminal.print(`${terminal.colors.red("✗")} ${oneLine(failure, 600)}`);
  return ok ? 0 : 1;
}

async function runInUi(claude: string, sandbox: Sandbox, play: Play): Promise<number> {
  await writeFiles(sandbox.project, play.files ?? {});
  const mock = startMockApi(inProject(play.turns, sandbox.project));
  const env = { ...mockClientEnv(sandbox, mock.url), TERM: Deno.env.get("TERM") ?? "xterm", ...play.env };
  const args = [...setupArgs(play), "--", play.prompt ?? DEFAULT_PROMPT];
  return await runAttached({ program: claude, args, cwd: sandbox.project, env }).finally(mock.close);
}

function runLive(
  cli: Cli,
  claude: string,
  sandbox: Sandbox,
  play: Play,
  source: Scenario["settings"],
): Promise<number> {
  const given = play.args ?? [];
  for (const warning of liveWarnings(cli, sandbox, given, play.settings)) cli.terminal.warn(warning);
  // A file goes by its path, since other users can read a command line.
  const args = [...loadArgs({ ...play, settings: source }), ...given];
  return runAttached({ program: claude, args, cwd: sandbox.project, env: liveEnv(cli, sandbox) });
}

async function checkFrontmatter(cli: Cli, claude: string, sandbox: Sandbox, play: Play): Promise<number> {
  const log = join(sandbox.config, `debug-${crypto.randomUUID()}.log`);
  const args = [...play.args ?? [], "--debug-file", log];
  const run = await runScenario({ ...play, prompt: "Say ok.", turns: [], args }, { claude, ...sandbox });
  if (run.code !== 0) throw new Error(`Cannot check frontmatter: ${oneLine(run.result || run.stderr, 400)}`);
  const lines = (cli.world.files.read(log, Infinity) ?? "").split("\n").filter((line) => UNKNOWN_FIELD.test(line));
  const found = new Set(lines.map((line) => oneLine(line.replace(/^.*?\] /, ""), 600)));
  cli.terminal.print([...found].join("\n") || "Claude Code reports no unknown frontmatter field.");
  return found.size > 0 ? 1 : 0;
}
