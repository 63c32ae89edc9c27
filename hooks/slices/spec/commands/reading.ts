/** What the commands that only read share. */
import type { Cli } from "../../../kernel/command.ts";
import { oneLine, printable } from "../../../kernel/text.ts";
import type { Fields } from "../../../kernel/values.ts";
import { type Change, loadChange, type Package } from "../store/change.ts";
import { findChange, type Logged } from "../store/changes.ts";
import type { SpecEvent } from "../store/log.ts";
import { LOG, Store } from "../store/store.ts";
import { operandsOf } from "./operands.ts";

export function warnOfTear({ terminal }: Cli, { dir, torn }: Logged): void {
  if (torn) {
    terminal.warn(printable(`${dir}/${LOG}:${torn}: this line was cut short, and counts as not written`));
  }
}

/** The change that the one optional operand names. */
export function opened(cli: Cli, operands: string[]): { store: Store; change: Change } {
  const store = new Store(cli.world, cli.cwd);
  const change = loadChange(store, findChange(store, operandsOf(operands, [], 1)[0]));
  warnOfTear(cli, change);
  return { store, change };
}

/** Prints a report, as JSON or as text from which a project's control characters are taken out. */
export function show(
  { terminal }: Cli,
  json: boolean | undefined,
  value: unknown,
  lines: () => readonly string[],
): void {
  if (json) terminal.json(value);
  else terminal.print(printable(lines().join("\n")));
}

export function packageFields({ id, title, state, wave, deps, owns, satisfies, verify, file, last }: Package): Fields {
  return { id, title, state, wave, deps, owns, satisfies, verify, file, sha: last?.sha, branch: last?.branch };
}

export function eventLine(event: SpecEvent): string {
  const { at, package: id = "change", state, sha, branch, verify, verdict, findings = [], decision, note, model } =
    event;
  const evidence = [
    sha && sha.slice(0, 12) + (branch ? ` on ${branch}` : ""),
    verify && `\`${verify.command}\` exited ${verify.exit}`,
    verdict,
    decision,
    ...findings,
    note,
    model,
  ];
  const text = evidence.flatMap((part) => part ? [oneLine(part, 500)] : []).join("; ");
  const time = new Date(at).toJSON()?.replace(/\.\d+/, "") ?? at;
  return `${time}  ${id.padEnd(6)}  ${state.padEnd(12)}  ${text}`.trimEnd();
}
