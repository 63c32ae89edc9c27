/** Plays a built-in case against a real project built from its fixture, with real git and real files. */
import { dirname, resolve } from "pathe";
import { hostWith } from "../hooks/adapters/host.ts";
import { realSource } from "../hooks/adapters/world.ts";
import { quickHash } from "../hooks/kernel/hash.ts";
import { mapStrings } from "../hooks/kernel/redact.ts";
import { type Fields, messageOf } from "../hooks/kernel/values.ts";
import { type Source, withStore } from "../hooks/kernel/world.ts";
import { type Case, CASE_HOME, CASE_PROJECT, type Setting } from "../lab/case.ts";
import { recording, stating } from "../lab/facts.ts";
import { type Played, playStep, storeOf } from "../lab/play.ts";
import { outputOf, ROOT } from "./repo.ts";

/** When a fixture's files and commits were made, so that a second recording changes nothing. */
const MADE_AT = Date.parse("2026-01-05T09:00:00Z");
const HOUR_MS = 3_600_000;

export interface LiveStep extends Played {
  /** What the real world answered. */
  readonly facts: Fields;
}

/** Whether a case says how to build its project. */
export function isBuildable({ fixture, files, prepare }: Case): boolean {
  return Boolean(fixture ?? files ?? prepare);
}

/** Builds a case's home, project and temp folder under `root`, and gives the environment that names them. */
export async function buildWorld(labCase: Case, root: string): Promise<Record<string, string>> {
  const date = new Date(MADE_AT).toISOString();
  const env = {
    PATH: Deno.env.get("PATH") ?? "",
    HOME: root + CASE_HOME,
    TMPDIR: `${root}/tmp`,
    CLAUDE_PROJECT_DIR: root + CASE_PROJECT,
    TZ: "UTC",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: root,
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  };
  for (const dir of [env.CLAUDE_PROJECT_DIR, env.TMPDIR]) await Deno.mkdir(dir, { recursive: true });
  await Deno.copyFile(`${ROOT}/fixtures/gitconfig`, `${env.HOME}/.gitconfig`);
  if (labCase.fixture) await shell(`. "$WORLDS/${labCase.fixture}.sh"`, env);
  await applySetting(labCase, root, env, 0);
  return env;
}

function shell(script: string, env: Record<string, string>): Promise<string> {
  const options = { cwd: env.CLAUDE_PROJECT_DIR, clearEnv: true, env: { ...env, WORLDS: `${ROOT}/fixtures/worlds` } };
  return outputOf("bash", ["-euc", script], options);
}

/** A case's text with its paths moved under `root`. */
export function toReal(text: string, root: string): string {
  return text.replace(/(?<![\w/.~-])(?:\/home\/dev|\/tmp)(?![\w-])/g, (path) => root + path);
}

/** Writes the files of a case or step and runs its commands. What changed is dated `second`s after the fixture. */
export async function applySetting(
  { files = {}, prepare }: Setting,
  root: string,
  env: Record<string, string>,
  second: number,
): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const path = root + resolve(CASE_PROJECT, name.replace(/^~/, CASE_HOME));
    await Deno.mkdir(dirname(path), { recursive: true });
    if (text === null) await Deno.remove(path, { recursive: true });
    else await Deno.writeTextFile(path, toReal(text, root));
  }
  if (prepare) await shell(toReal(prepare, root), env);
  if (second === 0 || prepare || Object.keys(files).length > 0) await backdate(root, new Date(MADE_AT + second * 1000));
}

async function backdate(dir: string, to: Date): Promise<void> {
  for await (const { name, isDirectory, isSymlink } of Deno.readDir(dir)) {
    const path = `${dir}/${name}`;
    if (isSymlink) continue;
    if (isDirectory && name !== ".git") await backdate(path, to);
    if (Deno.statSync(path).mtime!.getTime() > Date.now() - HOUR_MS) Deno.utimeSync(path, to, to);
  }
}

/** The real world under `root`, seen as if it lay where cases say that it does. */
function relocated(root: string, env: Record<string, string>, second: number): Source {
  const real = realSource(hostWith(env));
  const toCase = (value: unknown): unknown =>
    value === undefined ? value : JSON.parse(JSON.stringify(value).replaceAll(root, ""));
  const fail = (error: unknown): never => {
    throw new Error(toCase(messageOf(error)) as string);
  };
  return (request) => {
    if (request.port.name === "clock") return request.method === "now" ? MADE_AT + HOUR_MS + second * 1000 : "UTC";
    const args = mapStrings(request.args, (text) => toReal(text, root));
    if (request.method === "projectId") {
      const checkout = real({ ...request, method: "checkout", args }) as { main: string } | null;
      const main = toCase(checkout?.main ?? args[0]) as string;
      return Promise.resolve(main === CASE_PROJECT ? "project" : quickHash(main));
    }
    try {
      const result = real({ ...request, args });
      return result instanceof Promise ? result.then(toCase, fail) : toCase(result);
    } catch (error) {
      return fail(error);
    }
  };
}

export async function playLive(labCase: Case): Promise<LiveStep[]> {
  const root = resolve(await Deno.realPath(await Deno.makeTempDir({ prefix: "claudetto-case-" })));
  try {
    const env = await buildWorld(labCase, root);
    const store = storeOf(labCase);
    const steps: LiveStep[] = [];
    for (const [i, step] of labCase.steps.entries()) {
      await applySetting(step, root, env, i + 1);
      const facts: Fields = {};
      const real = withStore(recording(relocated(root, env, i), facts), store);
      steps.push({ ...await playStep(labCase, step, stating({ ...labCase.given, ...step.given }, real)), facts });
    }
    return steps;
  } finally {
    await Deno.remove(root, { recursive: true });
  }
}
