/** Shows rules, with the levels that they have in this project. */
import { type Cli, UsageError } from "../../kernel/command.ts";
import { nearestWord } from "../../kernel/nearest_word.ts";
import type { RuleInfo } from "../../kernel/rule.ts";
import { rulesOf } from "../../kernel/slice.ts";
import { table } from "../../kernel/table.ts";
import { code, oneLine } from "../../kernel/text.ts";

interface ShownRule extends RuleInfo {
  readonly slice: string;
  /** `off`, or what the rule does here. */
  readonly level: string;
}

/** Shows the rule, or the category, that `typed` names; all rules for "". False when it is a program's path. */
export async function showRules(cli: Cli, typed: string, json = false): Promise<boolean> {
  const { terminal, world, cwd } = cli;
  const rules = await rulesHere(cli);
  const wanted = typed.toLowerCase().replace(/\*$/, "");
  const exact = rules.find(({ id }) => id === wanted);
  const listed = rules.filter(({ id }) => /(^|\/)$/.test(wanted) && id.startsWith(wanted));
  if (!exact && listed.length === 0) {
    if (world.files.stat(`${cwd}/${typed}`)?.kind === "file") return false;
    const near = nearestWord(wanted, rules.map(({ id }) => id));
    const hint = near ? `Did you mean \`${near}\`?` : "`claudetto explain` lists them.";
    throw new UsageError(`Cannot explain ${code(typed)}: there is no such rule. ${hint}`);
  }
  if (json) terminal.json(exact ?? listed);
  else if (exact) terminal.print(ruleView(exact, cli));
  else {
    const rows = listed.map(({ id, level, finds }) => [id, level, oneLine(finds, 400)]);
    terminal.print(table([["Rule", "Level", "Finds"].map((head) => terminal.colors.bold(head)), ...rows]));
  }
  return true;
}

async function rulesHere({ slices, config }: Cli): Promise<ShownRule[]> {
  return (await rulesOf(slices, config)).map(({ rule, slice }) => {
    const { id, outcome, optIn, firm, finds, why, instead, example } = rule;
    const level = config.isOn(slice) ? config.level(rule, slice) : "off";
    return { id, slice, level: level === "on" ? outcome : level, outcome, optIn, firm, finds, why, instead, example };
  }).sort((a, b) => a.id < b.id ? -1 : 1);
}

function ruleView(rule: ShownRule, { terminal: { colors }, config }: Cli): string {
  const { id, slice, level, outcome, optIn, firm, finds, why, instead, example } = rule;
  const setting = !config.isOn(slice)
    ? `"slices": { "${slice}": "on" }`
    : `"rules": { "${id}": "${level === "off" ? "on" : "off"}" }`;
  const usual = optIn ? "off" : outcome;
  const rows = [
    ["Finds", finds],
    ["Why", why],
    ["Instead", instead],
    ["Example", example],
    ["Level", `${level}${level === usual ? "" : ` (default: ${usual})`}${firm ? ", also during a pause" : ""}`],
    [level === "off" ? "Turn on" : "Turn off", `${setting} in claudetto.jsonc`],
  ].flatMap(([head, text]) => text ? [[colors.dim(head!), oneLine(text, 1000)]] : []);
  return `${colors.bold(id)} (slice ${slice})\n${table(rows, { indent: 2 })}`;
}
