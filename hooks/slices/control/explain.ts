import { command, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { MAX_PAYLOAD_BYTES } from "../../kernel/limits.ts";
import { code } from "../../kernel/text.ts";

const MODES = ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"];

export default command({
  operands: "['COMMAND'|RULE|-]",
  details:
    "With a command, it shows how the command is read here and what each rule says. Nothing is run or stored.\n" +
    "Quote the command, or give - to read it from stdin. With a rule's id it shows that rule, with a category\n" +
    "(git/) its rules, and with nothing all rules and their levels.",
  flags: {
    mode: { doc: "The session's permission mode, such as bypassPermissions (default: default)", value: "MODE" },
    powershell: { doc: "Read the command as PowerShell" },
    online: { doc: "Let rules ask servers, as the package check does" },
    ...JSON_FLAG,
  },
  async run(cli, { json, powershell, online = false, mode: typedMode = "default" }, operands): Promise<void> {
    const mode = MODES.find((name) => name.toLowerCase() === typedMode.toLowerCase());
    if (!mode) throw new UsageError(`Cannot use the mode ${code(typedMode)}: it is one of ${MODES.join(", ")}.`);
    const typed = operands.join(" ");
    if (/^([\w-]+\/[\w*-]*)?$/.test(typed) && await (await import("./rule_view.ts")).showRules(cli, typed, json)) {
      return;
    }

    const { explainCommand } = await import("./explanation.ts");
    const text = typed === "-" ? cli.terminal.readInput(MAX_PAYLOAD_BYTES) : typed;
    const explanation = await explainCommand(cli, text, { tool: powershell ? "PowerShell" : "Bash", mode, online });
    if (json) cli.terminal.json(explanation);
    else cli.terminal.print((await import("./command_view.ts")).commandView(explanation, cli));
  },
});
