import { join, resolve } from "pathe";
import { replaceFile } from "../../../adapters/disk.ts";
import { PRIVATE } from "../../../adapters/store.ts";
import { type Cli, type Command, command, JSON_FLAG, UsageError } from "../../../kernel/command.ts";
import { code } from "../../../kernel/text.ts";
import { messageOf } from "../../../kernel/values.ts";
import { sheetsText } from "../reports/terminal.ts";
import { type Shown, type View, viewingOf } from "../reports/views.ts";

export const OUT_FLAG = { out: { doc: "Write here, not in the data folder", value: "FILE" } } as const;

export function show({ terminal }: Cli, { json, sheets }: Shown, asJson?: boolean): void {
  if (asJson) terminal.json(json);
  else terminal.print(sheetsText(sheets, terminal));
}

export function viewCommand(view: View): Command {
  return command({ flags: JSON_FLAG, run: async (cli, { json }) => show(cli, view(await viewingOf(cli)), json) });
}

/** What the operands of `[on|off]` choose, if anything. */
export function switchIn(operands: readonly string[]): boolean | undefined {
  const choice = operands.join(" ").toLowerCase();
  if (choice !== "" && choice !== "on" && choice !== "off") {
    throw new UsageError(`Cannot use ${code(choice)}: say on or off`);
  }
  return choice === "" ? undefined : choice === "on";
}

/** Writes an export, by default into the data folder, and gives its path. */
export function saveExport({ world, cwd }: Cli, name: string, out: string | undefined, text: string): string {
  const path = out === undefined ? join(world.env.places().data, "eta/exports", name) : resolve(cwd, out);
  try {
    if (out === undefined) replaceFile(path, text, PRIVATE);
    else world.files.write(path, text);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error).replace(/ \(os error.*/s, "")}`);
  }
  return path;
}
