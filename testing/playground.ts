/** A temp HOME and project in which a test uses the compiled binary as a user would. */
import { dirname, resolve } from "pathe";
import { hostWith } from "../hooks/adapters/host.ts";
import { runProgram } from "../hooks/adapters/process.ts";
import type { Ran } from "../hooks/adapters/process.ts";
import { realSource } from "../hooks/adapters/world.ts";
import { type EventName, subcommandOf } from "../hooks/kernel/events.ts";
import { type Host, type World, worldOver } from "../hooks/kernel/world.ts";
import { buildWorld } from "../scripts/live_case.ts";
import { BINARY } from "../scripts/repo.ts";

export { BINARY };

export interface RunIn {
  readonly stdin?: string;
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly timeoutMs?: number;
}

export interface Answered extends Ran {
  /** The answer's JSON, or null for silence. */
  // deno-lint-ignore no-explicit-any
  readonly answer: any;
  /** A PreToolUse's `ask` or `deny`, or another event's `block`. */
  readonly decision?: string;
  readonly reason?: string;
  readonly context?: string;
  readonly notice?: string;
}

export interface Playground extends AsyncDisposable {
  readonly root: string;
  readonly home: string;
  readonly project: string;
  /** claudetto's data folder. */
  readonly data: string;
  readonly env: Readonly<Record<string, string>>;
  readonly host: Host;
  /** The real adapters, in this playground. */
  readonly world: World;
  /** Writes files, named from the project or from `~/`. A value that is no string is written as JSON. */
  write(files: Readonly<Record<string, unknown>>): void;
  read(name: string): string;
  /** Runs a Bash script in the project and gives its trimmed stdout. Throws if it fails. */
  sh(script: string): Promise<string>;
  /** Runs the binary. */
  run(args: readonly string[], options?: RunIn): Promise<Ran>;
  /** Sends the binary an event. The session id and `cwd` are filled in. */
  hook(event: EventName, fields?: object, options?: RunIn): Promise<Answered>;
  /** Sends the binary the PreToolUse of a Bash command. */
  bash(command: string, fields?: object): Promise<Answered>;
}

/** Makes a playground from a script in fixtures/worlds: `await using ground = await playground("repo")`. */
export async function playground(fixture = "empty"): Promise<Playground> {
  const root = resolve(await Deno.realPath(await Deno.makeTempDir({ prefix: "claudetto-test-" })));
  const env = await buildWorld({ name: "", slices: [], steps: [], fixture }, root);
  const { HOME: home, CLAUDE_PROJECT_DIR: project } = env;
  const host = hostWith(env);
  const pathOf = (name: string): string => resolve(project, name.replace(/^~/, home));

  const exec = async (program: string, args: readonly string[], options: RunIn = {}): Promise<Ran> => {
    const ran = await runProgram(host, program, args, { timeoutMs: 60_000, ...options, cwd: options.cwd ?? project });
    if (!ran) {
      throw new Error(`Cannot run ${program}: it, or the folder, is missing. \`deno task test\` builds the binary.`);
    }
    return ran;
  };

  const hook = async (event: EventName, fields: object = {}, options: RunIn = {}): Promise<Answered> => {
    const payload = { session_id: "test", cwd: project, permission_mode: "default", hook_event_name: event, ...fields };
    const ran = await exec(BINARY, [subcommandOf(event)], { stdin: JSON.stringify(payload), ...options });
    const answer = ran.stdout.startsWith("{") ? JSON.parse(ran.stdout) : null;
    const specific = answer?.hookSpecificOutput ?? {};
    return {
      ...ran,
      answer,
      decision: specific.permissionDecision ?? answer?.decision,
      reason: specific.permissionDecisionReason ?? answer?.reason,
      context: specific.additionalContext,
      notice: answer?.systemMessage,
    };
  };

  return {
    root,
    home,
    project,
    data: `${home}/.claude/claudetto`,
    env,
    host,
    world: worldOver(realSource(host)),
    write(files): void {
      for (const [name, content] of Object.entries(files)) {
        Deno.mkdirSync(dirname(pathOf(name)), { recursive: true });
        Deno.writeTextFileSync(pathOf(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
      }
    },
    read: (name) => Deno.readTextFileSync(pathOf(name)),
    async sh(script): Promise<string> {
      const { code, stdout, stderr } = await exec("bash", ["-euc", script]);
      if (code !== 0) throw new Error(`Cannot run ${script}: exit ${code}\n${stderr}`);
      return stdout.trim();
    },
    run: (args, options) => exec(BINARY, args, options),
    hook,
    bash: (command, fields) => hook("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }),
    [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }),
  };
}
