/** Runs any hook on a real event, hands its answer on untouched, and saves the two as a case. */
import { basename, relative, resolve } from "pathe";
import { writeStderr, writeStdout } from "../../hooks/adapters/stdio.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { MASK } from "../../hooks/kernel/redact.ts";
import { printable, shortPath } from "../../hooks/kernel/text.ts";
import { type Fields, messageOf, parseFields } from "../../hooks/kernel/values.ts";
import { type Naming, saveCase } from "../capture.ts";
import { type Case, CASE_FORMAT } from "../case.ts";
import { MAX_CAPTURED_FILE_BYTES } from "../limits.ts";
import { payloadTitle } from "../report.ts";
import { scrubberFor } from "../scrub.ts";
import { contractOf, USUAL_TIMEOUT } from "./contract.ts";
import { invokeHook } from "./invoke.ts";
import { asAnswer, fileOf, outcomeOf } from "./play.ts";

/** Such a file is all secret, so a case gets it empty. */
const SECRET_FILE = /^(\.env(\..*)?|\.npmrc|\.netrc|id_\w+|.*\.(pem|key|p12))$/i;

/** Gives the hook's own exit code. Whatever becomes of the case, Claude Code sees the hook as it is. */
export async function captureHook(
  cli: Cli,
  command: string,
  extra: readonly string[],
  naming: Naming,
): Promise<number> {
  const stdin = cli.terminal.readInput();
  const payload = parseFields(stdin) ?? {};
  const root = cli.project.root();
  const paths = [fileOf(payload) ?? [], extra].flat().map((name) => resolve(cli.cwd, name));
  const before = textsOf(cli, paths, root);
  const env = { CLAUDE_PROJECT_DIR: root, ...cli.host.environment() };
  const exit = await invokeHook({ command }, stdin, { cwd: cli.cwd, env, timeoutMs: USUAL_TIMEOUT * 1000 });
  writeStdout(exit.stdout);
  writeStderr(exit.stderr);

  // Claude Code would take a word of ours on stderr for a part of the hook's reason.
  const tell = (text: string): void => {
    if (exit.code !== 2 || Deno.stderr.isTerminal()) cli.terminal.warn(printable(text));
  };
  try {
    const event = String(payload.hook_event_name);
    if (!contractOf(event)) throw new Error("stdin is not the payload of a hook event");
    const { outcome: answered, errors } = outcomeOf(exit, event);
    const changed = Object.entries(textsOf(cli, paths, root)).filter(([name, text]) => before[name] !== text);
    const outcome = { ...answered, ...changed.length > 0 && { files: Object.fromEntries(changed) } };
    const labCase = await caseOf(cli, payload, {
      hook: command,
      files: before,
      steps: [{ payload, expect: asAnswer(outcome) }],
    });
    tell(`Saved ${shortPath(saveCase({ ...labCase, name: naming.name ?? labCase.name }, cli, naming), cli.cwd)}`);
    for (const message of errors) tell(`The hook breaks its contract. ${message}`);
    return exit.code;
  } catch (error) {
    tell(`Cannot save the case: ${messageOf(error)}`);
    return exit.code || Number(exit.stdout === "");
  }
}

function textsOf({ world }: Cli, paths: string[], root: string): Record<string, string> {
  return Object.fromEntries(
    paths.filter((path) => path.startsWith(`${root}/`)).flatMap((path) => {
      const text = world.files.read(path, MAX_CAPTURED_FILE_BYTES);
      return text === null ? [] : [[relative(root, path), SECRET_FILE.test(basename(path)) ? "" : text]];
    }),
  );
}

async function caseOf(cli: Cli, payload: Fields, seen: Pick<Case, "hook" | "files" | "steps">): Promise<Case> {
  const { files, steps: [step], hook } = scrubberFor(cli).value(seen);
  const isMasked = JSON.stringify([step.payload, files]).includes(MASK) && !JSON.stringify(payload).includes(MASK);
  const note = isMasked ? `Secrets became ${MASK}. If the hook looks for them, put made-up ones in.` : undefined;
  return {
    v: CASE_FORMAT,
    name: payloadTitle(step.payload),
    hook,
    slices: [],
    branch: (await cli.world.git.head(cli.cwd).catch(() => null))?.branch ?? undefined,
    files: Object.keys(files ?? {}).length > 0 ? files : undefined,
    steps: [{ note, ...step }],
  };
}
