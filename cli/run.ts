/** Finds the command that a command line names, reads its flags and runs it. */
import { BUILD } from "#build";
import { processHost, workingFolder } from "../hooks/adapters/host.ts";
import { realTerminal } from "../hooks/adapters/terminal.ts";
import { realSource } from "../hooks/adapters/world.ts";
import { type Command, type Group, UsageError } from "../hooks/kernel/command.ts";
import { openScope } from "../hooks/kernel/config/load.ts";
import { EVENT_NAMES, eventOf, subcommandOf } from "../hooks/kernel/events.ts";
import type { Terminal } from "../hooks/kernel/ports/terminal.ts";
import { code, printable } from "../hooks/kernel/text.ts";
import { messageOf } from "../hooks/kernel/values.ts";
import { worldOver } from "../hooks/kernel/world.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { COMMANDS } from "./commands.ts";

/** A command, as far as the command line has named it. */
export interface Found {
  readonly path: readonly string[];
  readonly summary: string;
  readonly target: Command | Group;
  readonly args: readonly string[];
}

const SUMMARY = "Guards, facts, workflow and time estimates for Claude Code, as one hook binary";

/** Runs a command line, and gives its exit code. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  const terminal = realTerminal(processHost);
  let found: Found = { path: ["claudetto"], summary: SUMMARY, target: COMMANDS, args };
  try {
    if (args[0] === "--version" || args[0] === "-V") {
      terminal.print(`claudetto ${BUILD.version} (${BUILD.commit})`);
      return 0;
    }
    found = await descend(args[0] === "help" ? { ...found, args: [...args.slice(1), "--help"] } : found);
    return await run(found, terminal) ?? 0;
  } catch (error) {
    const hint = error instanceof UsageError ? `\nSee \`${found.path.join(" ")} --help\`.` : "";
    terminal.warn(`${printable(messageOf(error))}${hint}`);
    return 1;
  }
}

async function descend(found: Found): Promise<Found> {
  const entry = "commands" in found.target && found.target.commands.find(({ name }) => name === found.args[0]);
  if (!entry) return found;
  const { default: target } = await entry.load();
  return descend({ path: [...found.path, entry.name], summary: entry.summary, target, args: found.args.slice(1) });
}

async function run(found: Found, terminal: Terminal): Promise<number | void> {
  const { target, args, path } = found;
  const command = "commands" in target ? target.bare : target;
  const ownArgs = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const atTop = path.length === 1;
  if ("commands" in target && /^[^-]/.test(args[0] ?? "") && !command?.operands && !(atTop && eventOf(args[0]))) {
    const names = [...target.commands.map(({ name }) => name), ...atTop ? EVENT_NAMES.map(subcommandOf) : []];
    const near = (await import("../hooks/kernel/nearest_word.ts")).nearestWord(args[0], names);
    throw new UsageError(
      `Cannot run ${code(args[0])}: there is no such command.${near ? ` Did you mean \`${near}\`?` : ""}`,
    );
  }
  if (ownArgs.includes("--help") || ownArgs.includes("-h") || (!command && args.length === 0)) {
    return terminal.print((await import("./help.ts")).helpText(found, terminal.colors));
  }
  if (!command) throw new UsageError(`Cannot run ${code(args[0])}: name a command first.`);

  // The first `node:` import is slow, and the status line runs each second with no flags.
  const { flags, operands } = args.some((arg) => arg.startsWith("-"))
    ? (await import("./flags.ts")).readFlags(command, args)
    : { flags: {}, operands: [...args] };
  if (operands.length > 0 && !command.operands) {
    throw new UsageError(`Cannot use ${code(operands[0])}: it takes no operands.`);
  }

  const cwd = workingFolder();
  const scope = await openScope(worldOver(realSource(processHost)), SLICES, cwd);
  if (!command.reportsConfig) { for (const problem of scope.config.problems) terminal.warn(printable(problem)); }
  return await command.run({ ...scope, cwd, terminal, host: processHost }, flags, operands);
}
