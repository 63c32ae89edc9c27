import { resolve } from "pathe";
import { realSource } from "../hooks/adapters/world.ts";
import { answerText } from "../hooks/kernel/answer.ts";
import { type Cli, command, UsageError, wholeNumber } from "../hooks/kernel/command.ts";
import { openScope } from "../hooks/kernel/config/load.ts";
import type { Payload } from "../hooks/kernel/events.ts";
import { parsePayloadText, readPayload } from "../hooks/kernel/payload.ts";
import { code, count, printable, shortPath } from "../hooks/kernel/text.ts";
import { messageOf } from "../hooks/kernel/values.ts";
import { forOneEvent, worldOver } from "../hooks/kernel/world.ts";
import { capture, type Naming } from "./capture.ts";
import { OWN_CASES, ownCasesFolder, setCapturing } from "./capture_switch.ts";

export default command({
  operands: "[on|off]",
  details: `Saves events as cases in ${OWN_CASES}, with secrets and personal paths replaced.\n\n` +
    "  claudetto lab capture on               record this project's live sessions (the default in a terminal)\n" +
    "  claudetto lab capture off              stop recording\n" +
    "  claudetto lab capture < payload.json   serve and record one payload; the answer goes to stdout\n" +
    "  claudetto lab capture --hook COMMAND   the same for any hook; in your settings, it records live sessions",
  flags: {
    hook: { value: "COMMAND", doc: "Run this hook on the payload, and pass on its output and exit code" },
    file: { value: "PATH", multiple: true, doc: "With --hook: a project file to put in the case too" },
    minutes: { value: "N", doc: "Stop recording live sessions after N minutes (default: 60)" },
    name: { value: "TEXT", doc: "The name of a piped payload's case" },
    dir: { value: "DIR", doc: "Where to save a piped payload's case" },
  },
  async run(cli, flags, [mode]): Promise<number> {
    const naming = { name: flags.name, dir: flags.dir && resolve(cli.cwd, flags.dir) };
    if (flags.hook) {
      if (mode !== undefined || Deno.stdin.isTerminal()) {
        throw new UsageError(
          "Cannot capture: pipe a payload in, or make this line the hook's command in your settings.",
        );
      }
      return await (await import("./hook/capture.ts")).captureHook(cli, flags.hook, flags.file ?? [], naming);
    }
    if (mode === undefined && !cli.terminal.interactive) return await capturePiped(cli, naming);
    if (mode && mode !== "on" && mode !== "off") throw new UsageError(`Cannot use ${code(mode)}: say on or off.`);
    const minutes = mode === "off" ? 0 : wholeNumber("minutes", flags.minutes, 60);
    setCapturing(cli, minutes * 60_000);
    const folder = printable(shortPath(ownCasesFolder(cli), cli.cwd));
    cli.terminal.print(
      minutes > 0
        ? `Capturing this project's hook events in ${folder} for ${
          count(minutes, "minute")
        }. End it with \`claudetto lab capture off\`.`
        : `Capture is off. Replay the cases with \`claudetto lab replay ${OWN_CASES}\`.`,
    );
    return 0;
  },
});

async function capturePiped(cli: Cli, naming: Naming): Promise<number> {
  const payload = pipedPayload(cli);
  const source = forOneEvent(realSource(cli.host));
  const scope = await openScope(worldOver(source), cli.slices, payload.cwd);
  // A payload from another machine names a folder that is not here.
  const dir = naming.dir ?? (scope.world.files.stat(scope.project.root()) ? undefined : ownCasesFolder(cli));
  const { answer, path, problem } = await capture(payload, scope, source, { ...naming, dir });
  if (answer !== null) cli.terminal.print(answerText(answer).trimEnd());
  if (path) cli.terminal.warn(`Saved ${printable(shortPath(path, cli.cwd))}`);
  if (problem) cli.terminal.warn(printable(problem));
  // As a hook, a failing exit would void the answer.
  return path || answer !== null ? 0 : 1;
}

function pipedPayload({ terminal, cwd }: Cli): Payload {
  try {
    return readPayload(parsePayloadText(terminal.readInput()), () => cwd);
  } catch (error) {
    throw new UsageError(
      `Cannot capture stdin: ${messageOf(error)}. For live sessions, run \`claudetto lab capture on\`.`,
    );
  }
}
