import { join, resolve } from "pathe";
import { type Cli, command, JSON_FLAG, wholeNumber } from "../../hooks/kernel/command.ts";
import { table } from "../../hooks/kernel/table.ts";
import { count, listOf, oneLine, shortPath } from "../../hooks/kernel/text.ts";
import { describeEffect } from "../hook/effect.ts";
import { shortCommand } from "../hook/invoke.ts";
import { ENV_FLAG, TIMEOUT_FLAG, variablesFrom } from "../inputs.ts";
import { HOOK_WAIT_SECONDS } from "../limits.ts";
import { checkFile, type FileCheck } from "./check.ts";

/** Where a project, a plugin and Claude Code's config folder keep hooks. */
const HOOK_FILES = [".claude/settings.json", ".claude/settings.local.json", "hooks/hooks.json", "settings.json"];

export default command({
  operands: "[FILE or FOLDER…]",
  details: "Takes settings files, a plugin's hooks.json, or a folder that holds them (default: this one). Each " +
    "command hook is run, as you, in a temp project and HOME. Exits 1 if one breaks its contract with Claude Code.",
  flags: {
    ...TIMEOUT_FLAG,
    ...ENV_FLAG,
    strict: { doc: "Exit 1 on warnings too" },
    verbose: { doc: "Show each payload's answer", short: "v" },
    ...JSON_FLAG,
  },
  async run(cli, flags, operands): Promise<number> {
    const waitSeconds = wholeNumber("timeout", flags.timeout, HOOK_WAIT_SECONDS);
    const options = { waitSeconds, env: variablesFrom(cli, flags.env) };
    const files: FileCheck[] = [];
    for (const file of (operands.length > 0 ? operands : ["."]).flatMap((name) => filesAt(cli, name))) {
      files.push(await checkFile(cli, file, options));
      if (!flags.json) show(cli, files.at(-1)!, flags.verbose);
    }

    const problems = files.flatMap((file) => file.problems);
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const warnings = problems.length - errors;
    const ok = errors === 0 && !(flags.strict && warnings > 0);
    const hooks = count(files.flatMap((file) => file.hooks).length, "hook");
    if (flags.json) cli.terminal.json({ ok, errors, warnings, files });
    else cli.terminal.print(`${hooks}: ${count(errors, "error")}, ${count(warnings, "warning")}.`);
    return ok ? 0 : 1;
  },
});

function filesAt({ world, cwd }: Cli, name: string): string[] {
  const path = resolve(cwd, name);
  if (world.files.stat(path)?.kind !== "folder") return [path];
  const manifest = join(path, ".claude-plugin/plugin.json");
  const inline = /"hooks"\s*:\s*\{/.test(world.files.read(manifest) ?? "") ? [manifest] : [];
  const files = [...HOOK_FILES.map((file) => join(path, file)).filter((file) => world.files.stat(file)), ...inline];
  if (files.length === 0) throw new Error(`Cannot check ${name}: it holds none of ${HOOK_FILES.join(", ")}`);
  return files;
}

function show({ terminal, cwd }: Cli, check: FileCheck, verbose = false): void {
  const { bold, dim, green, red, yellow } = terminal.colors;
  const file = oneLine(shortPath(check.file, cwd));
  const marks = { error: red("✗"), warning: yellow("!") };
  const rows = check.hooks.map((one) => {
    const own = check.problems.filter(({ line }) => line === one.line || line === one.matcherLine);
    const worst = own.find(({ severity }) => severity === "error") ?? own[0];
    const verdicts = one.runs?.flatMap(({ effect }) => effect.verdict ?? []) ?? [];
    const tally = [...new Set(verdicts)].map((word) => `${verdicts.filter((other) => other === word).length} ${word}`);
    return [
      worst ? marks[worst.severity] : one.runs ? green("✓") : dim("-"),
      oneLine(`${one.event} ${one.matcher ?? ""}`, 36),
      one.hook
        ? shortCommand([one.hook.command, ...one.hook.args ?? []].join(" "))
        : dim(`${oneLine(String(one.type), 20)} hook, not run`),
      one.runs ? `${one.ms} ms` : "",
      dim(
        one.runs ? [count(one.runs.length, "payload"), ...tally, ...one.hook?.async ? ["async"] : []].join(", ") : "",
      ),
    ];
  });

  terminal.print(bold(file));
  table(rows, { right: [3], indent: 2 }).split("\n").forEach((line, index) => {
    terminal.print(line);
    const runs = verbose ? check.hooks[index]?.runs ?? [] : [];
    const answers = runs.map(({ sample, effect }) => [oneLine(sample, 40), oneLine(describeEffect(effect), 70)]);
    if (answers.length > 0) terminal.print(dim(table(answers, { indent: 7 })));
  });
  const added = Object.entries(check.addedMs).filter(([, ms]) => ms > 0).map(([tool, ms]) => `${tool} ${ms} ms`);
  if (added.length > 0) terminal.print(`\n  Added to each tool call: ${added.join(", ")}`);
  for (const message of new Set(check.problems.map((problem) => problem.message))) {
    const [{ severity, code, line, sample }, ...same] = check.problems.filter((problem) => problem.message === message);
    const notes = [
      ...sample ? [`payload: ${oneLine(sample, 60)}`] : [],
      ...same.length > 0 ? [`also line ${listOf(same.map((problem) => String(problem.line)), 5)}`] : [],
    ];
    const head = `${marks[severity]} ${file}:${line} ${severity} ${code}`;
    terminal.print(`\n${head}${notes.length > 0 ? dim(` (${notes.join("; ")})`) : ""}\n  ${oneLine(message, 700)}`);
  }
  terminal.print();
}
