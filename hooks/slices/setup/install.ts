/** `setup` and `setup --apply`. */
import type { Cli } from "../../kernel/command.ts";
import { table } from "../../kernel/table.ts";
import { printable } from "../../kernel/text.ts";
import { askForFeatures, offered } from "./features.ts";
import { applyPlan, planInstall, type Request } from "./plan.ts";
import { allInstalls, backupFolder } from "./record.ts";
import { changesOf, coloured, diffOf, missingTools, pathAdvice, warningsOf } from "./report.ts";

export async function install(cli: Cli, request: Request, apply?: boolean, json?: boolean): Promise<void> {
  const { terminal, world } = cli;
  const { colors } = terminal;
  let plan = await planInstall(cli, request);
  if (apply && !json && terminal.interactive && request.features.length === 0 && allInstalls(world).length === 0) {
    const features = askForFeatures(cli);
    // The file may have changed while the question stood.
    plan = await planInstall(cli, { ...request, features });
  }
  const { file, text, binary, kept } = plan;
  const [changes, warnings] = [changesOf(plan), await warningsOf(plan)];
  const name = apply ? applyPlan(plan) : undefined;
  const backup = name ? `${backupFolder(world, file.path)}/${name}` : null;
  const diff = diffOf(file.path, file.text, text);
  const optIn = offered(plan.cli).map(({ name, summary }) => ({ name, summary }));
  if (json) {
    const facts = { scope: request.place, file: file.path, applied: Boolean(apply), binary, backup };
    return terminal.json({ ...facts, changes, diff, kept, warnings, missing: missingTools(plan.cli), optIn });
  }

  if (!apply && diff) terminal.print(`${coloured(diff, colors)}\n`);
  if (changes.length === 0) terminal.print(`Nothing to change: ${printable(file.path)} is up to date.`);
  else terminal.print(apply ? "Done:" : "This would:");
  for (const change of changes) terminal.print(`  ${apply ? colors.green("✓") : "-"} ${printable(change)}`);
  if (backup) terminal.print(`  ${colors.green("✓")} back up the old file as ${backup}`);
  for (const warning of warnings) terminal.print(`${colors.yellow("!")} ${printable(warning)}`);
  if (!apply && optIn.length > 0) {
    const rows = optIn.map(({ name, summary }) => [name, colors.dim(summary)]);
    terminal.print(`\nOpt-in features, for --with NAME,NAME:\n${table(rows, { indent: 2 })}`);
  }
  if (changes.length === 0) return;
  const scope = request.place === "user" ? "" : ` --scope ${request.place}`;
  const next = [
    "Restart Claude Code to load it all.",
    `\`claudetto doctor\` checks the install, and \`claudetto setup --undo${scope}\` takes it back.`,
    ...pathAdvice(cli),
  ];
  terminal.print(`\n${apply ? next.join("\n") : "Nothing was written. Add --apply to do it."}`);
}
