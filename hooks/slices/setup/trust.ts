/** `setup --trust` and `--untrust`. */
import type { Cli } from "../../kernel/command.ts";
import { entryText } from "../../kernel/config/config.ts";
import { trustRequests } from "../../kernel/config/review.ts";
import { grantTrust, revokeTrust } from "../../kernel/config/trust.ts";
import { redactValue } from "../../kernel/redact.ts";
import { oneLine, printable } from "../../kernel/text.ts";

export async function trust(cli: Cli, json?: boolean): Promise<number> {
  const { terminal, config } = cli;
  const project = cli.project.root();
  const requests = await trustRequests(cli);
  // Never cut short: the end of a long command is part of what is trusted.
  const settings = requests.map((entry) => ({ setting: entryText(redactValue(entry)), new: !config.granted(entry) }));
  if (!json) {
    const allowed = "run its formatter and the verify commands of its spec store, and use its .npmrc";
    terminal.print(`Trusting ${oneLine(project, 500)} lets claudetto ${allowed}.`);
    if (settings.length > 0) terminal.print("It also applies these settings of its config:");
    for (const one of settings) terminal.print(`  ${printable(one.setting)}${one.new ? "" : " (trusted before)"}`);
    if (terminal.interactive && !terminal.confirm("Trust this project?")) return 1;
  }
  await grantTrust(cli, requests);
  if (json) terminal.json({ project, trusted: true, settings });
  else terminal.print("Trusted. A setting that changes waits for trust again. `claudetto setup --untrust` ends it.");
  return 0;
}

export async function untrust(cli: Cli, json?: boolean): Promise<void> {
  const project = cli.project.root();
  await revokeTrust(cli);
  if (json) cli.terminal.json({ project, trusted: false, settings: [] });
  else cli.terminal.print(`${oneLine(project, 500)} is not trusted.`);
}
