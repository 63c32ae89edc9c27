/** What `replay` and `review` play cases through: claudetto, or with `--hook` any command. */
import { type Cli, type FlagValues, wholeNumber } from "../../hooks/kernel/command.ts";
import { OWN_CASES, ownCasesFolder } from "../capture_switch.ts";
import { type CaseFile, parseCase } from "../case.ts";
import { ENV_FLAG, TIMEOUT_FLAG, variablesFrom } from "../inputs.ts";
import { HOOK_WAIT_SECONDS } from "../limits.ts";
import { type CaseResult, replayCase } from "../replay.ts";
import { selectCases, SELECTION_FLAGS } from "../selection.ts";

export const CHOICE_FLAGS = {
  hook: { value: "COMMAND", doc: `Play the cases in ${OWN_CASES} through this hook, each in a temp project` },
  ...SELECTION_FLAGS,
  ...ENV_FLAG,
  ...TIMEOUT_FLAG,
} as const;

/** The chosen cases, and how to play one. */
export interface Choice {
  files: CaseFile[];
  /** Cases that were captured from another hook. */
  leftOut: CaseFile[];
  play(file: CaseFile): Promise<CaseResult>;
}

/** A case names its hook only to be told apart. A cloned repository's command is never run unless the user types it. */
export async function chooseCases(
  cli: Cli,
  flags: FlagValues<typeof CHOICE_FLAGS>,
  filters: string[],
): Promise<Choice> {
  const { hook: command } = flags;
  const all = await selectCases(cli, flags.dir ?? (command ? ownCasesFolder(cli) : undefined), filters);
  const hooks = new Map(all.map((file) => [file, hookOf(file)]));
  // A command that no case names is a new or renamed hook, and gets them all.
  const takesAll = command && ![...hooks.values()].includes(command);
  const isChosen = (file: CaseFile): boolean => takesAll || hooks.get(file) === command || hooks.get(file) === null;
  const choice = { files: all.filter(isChosen), leftOut: all.filter((file) => !isChosen(file)) };
  if (choice.files.length === 0) {
    throw new Error("Cannot play these cases: they are another hook's. Name it with --hook.");
  }
  if (!command) return { ...choice, play: (file) => replayCase(file) };

  const { playThroughHook } = await import("./play.ts");
  const waitSeconds = wholeNumber("timeout", flags.timeout, HOOK_WAIT_SECONDS);
  const hook = { command, waitSeconds, env: variablesFrom(cli, flags.env) };
  return { ...choice, play: (file) => replayCase(file, (labCase) => playThroughHook(cli, hook, labCase)) };
}

/** The hook that a case is for, or undefined for claudetto. Null for a broken case, which every run reports. */
function hookOf({ text, path }: CaseFile): string | undefined | null {
  try {
    return path === undefined ? undefined : parseCase(text).hook;
  } catch {
    return null;
  }
}
