import type { Scope } from "./scope.ts";
import type { Terminal } from "./ports/terminal.ts";
import type { Host } from "./world.ts";

/** All that a command gets. Its world remembers nothing, so a second read sees a change. */
export interface Cli extends Scope {
  readonly cwd: string;
  readonly terminal: Terminal;
  /** For handing to an adapter that the command calls directly. */
  readonly host: Host;
}

export interface Flag {
  readonly doc: string;
  /** The placeholder of its value, such as `FILE`. A flag without one is a switch. */
  readonly value?: string;
  readonly multiple?: boolean;
  readonly short?: string;
}

export type Flags = Readonly<Record<string, Flag>>;

export type FlagValues<F extends Flags> = {
  readonly [Name in keyof F]?: F[Name] extends { multiple: true } ? string[]
    : F[Name] extends { value: string } ? string
    : boolean;
};

export interface Command<F extends Flags = Flags> {
  /** Its operands as `--help` shows them, such as `[FILTER]`. Without this it takes none. */
  readonly operands?: string;
  /** What `--help` says after the summary. */
  readonly details?: string;
  readonly flags?: F;
  /** Flags that it does not declare are operands, for passing on to another program. */
  readonly passesFlags?: boolean;
  /** It deals with `config.problems` itself, so they are not printed first. */
  readonly reportsConfig?: boolean;
  /** Gives the exit code, or nothing for 0. A thrown error is shown as one line, and exits 1. */
  run(cli: Cli, flags: FlagValues<F>, operands: string[]): number | void | Promise<number | void>;
}

/** A command made of subcommands. */
export interface Group {
  readonly commands: readonly CommandEntry[];
  /** What runs when no subcommand is named. Default: the help. */
  readonly bare?: Command;
}

/** A line of a command table. The module's default export is the command. */
export interface CommandEntry {
  readonly name: string;
  readonly summary: string;
  load(): Promise<{ default: Command | Group }>;
}

/** Declares a command, typing the values of its flags. */
export function command<const F extends Flags = Record<never, Flag>>(declared: Command<F>): Command {
  return declared as unknown as Command;
}

export const JSON_FLAG = { json: { doc: "Print JSON" } } as const;

/** A command line that makes no sense. It is shown with a pointer to `--help`. */
export class UsageError extends Error {}

/** The whole number that a flag was given, or `fallback` without the flag. */
export function wholeNumber(flag: string, value: string | undefined, fallback: number): number {
  if (value === undefined) return fallback;
  if (!/^\d{1,15}$/.test(value)) throw new UsageError(`Cannot use --${flag} ${value}: it takes a whole number`);
  return Number(value);
}

/** A flag's value as a whole number from 1 up. */
export function positive(flag: string, value: string | undefined, fallback: number): number {
  if (Number(value) === 0) throw new UsageError(`Cannot use --${flag} ${value}: it takes a number from 1 up`);
  return wholeNumber(flag, value, fallback);
}
