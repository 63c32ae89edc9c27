/** `--help`, made from the commands' declarations. */
import type { Command } from "../hooks/kernel/command.ts";
import { EVENT_NAMES, eventOf, subcommandOf } from "../hooks/kernel/events.ts";
import type { Colors } from "../hooks/kernel/ports/terminal.ts";
import { table } from "../hooks/kernel/table.ts";
import type { Found } from "./run.ts";

export function helpText({ path, summary, target, args }: Found, { bold }: Colors): string {
  const event = path.length === 1 ? eventOf(args[0]) : undefined;
  if (event) {
    return `Serve Claude Code's ${event} hook: the payload on stdin, the answer on stdout.\n\n` +
      `${bold("Usage:")} claudetto ${args[0]} < payload.json\n\n\`claudetto setup\` registers it.`;
  }
  const name = path.join(" ");
  const command = "commands" in target ? target.bare : target;
  const forms = [command && usageOf(name, command), "commands" in target && `${name} COMMAND`].filter(Boolean);
  const list = (title: string, rows: string[][]): string =>
    rows.length > 0 ? `${bold(title)}\n${table(rows, { indent: 2 })}` : "";
  return [
    `${summary}.`,
    `${bold("Usage:")} ${forms.join("\n       ")}`,
    command?.details,
    "commands" in target && list("Commands:", target.commands.map(({ name, summary }) => [name, summary])),
    list(
      "Flags:",
      Object.entries(command?.flags ?? {})
        .map(([name, { short, value, doc }]) => [`${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`.trim(), doc]),
    ),
    path.length === 1 && `${bold("Hook events")} (payload on stdin, answer on stdout):\n${eventLines()}`,
    path.length === 1 && "Every command has --help. `claudetto --version` prints the version.",
  ].filter(Boolean).join("\n\n");
}

function usageOf(name: string, { flags, operands }: Command): string {
  return [name, flags && "[FLAGS]", operands].filter(Boolean).join(" ");
}

function eventLines(): string {
  return EVENT_NAMES.map(subcommandOf).join(", ").replace(/(.{1,96})( |$)/g, "  $1\n").trimEnd();
}
