import { resolve } from "pathe";
import { type Cli, command, type FlagValues, JSON_FLAG } from "../hooks/kernel/command.ts";
import { count, printable } from "../hooks/kernel/text.ts";
import { messageOf } from "../hooks/kernel/values.ts";
import { ownCasesFolder } from "./capture_switch.ts";
import { casesIn } from "./case_folder.ts";
import { CHOICE_FLAGS, chooseCases } from "./hook/choice.ts";
import type { CaseResult } from "./replay.ts";

const FLAGS = {
  ...CHOICE_FLAGS,
  junit: { value: "FILE", doc: "Also write a JUnit XML report" },
  watch: { doc: "Run again when a case or the hook's script changes" },
  ...JSON_FLAG,
} as const;

export default command({
  operands: "[FILTER…]",
  details: "Runs the built-in cases and the project's own, and exits 1 if one fails.\n" +
    "A filter is a case's file, or a part of its id or name.\n\n" +
    "  claudetto lab replay --hook 'python3 guard.py' --watch   test a hook of your own as you write it",
  flags: FLAGS,
  run: (cli, flags, filters) => flags.watch ? watch(cli, flags, filters) : replay(cli, flags, filters),
});

async function replay(cli: Cli, flags: FlagValues<typeof FLAGS>, filters: string[]): Promise<number> {
  const { terminal } = cli;
  const { files, leftOut, play } = await chooseCases(cli, flags, filters);
  const results: (CaseResult & { ms: number })[] = [];
  for (const file of files) {
    terminal.progress(`${results.length}/${files.length} ${file.id}`);
    const started = performance.now();
    results.push({ ...await play(file), ms: performance.now() - started });
  }
  if (flags.junit) {
    cli.world.files.write(resolve(cli.cwd, flags.junit), (await import("./junit.ts")).junitReport(results));
  }

  const failed = results.filter(({ passed }) => !passed);
  const totals = { passed: results.length - failed.length, failed: failed.length };
  if (flags.json) {
    terminal.json({ ...totals, leftOut: leftOut.map(({ id }) => id), cases: results.map(resultJson) });
  } else {
    for (const result of failed) {
      terminal.print(`${(await import("./report.ts")).failureText(result, terminal.colors)}\n`);
    }
    const others = leftOut.length > 0 ? `; left out ${count(leftOut.length, "case")} of other hooks (see --hook)` : "";
    terminal.print(`${totals.passed} passed, ${totals.failed} failed${others}`);
  }
  return failed.length > 0 ? 1 : 0;
}

async function watch(cli: Cli, flags: FlagValues<typeof FLAGS>, filters: string[]): Promise<never> {
  const [{ rerunOnChange }, { filesNamedBy, rootFor }] = await Promise.all([
    import("./watch.ts"),
    import("./hook/stage.ts"),
  ]);
  const { hook: command, dir } = flags;
  const scripts = command ? filesNamedBy(cli, { command }, rootFor(cli, command)).map(({ path }) => path) : [];
  const cases = (): string[] => [
    ...casesIn(dir ? resolve(cli.cwd, dir) : ownCasesFolder(cli)).map(({ path }) => path!),
    ...filters.map((filter) => resolve(cli.cwd, filter)),
  ];
  return rerunOnChange(cases, scripts, async () => {
    await replay(cli, flags, filters).catch((error) => cli.terminal.warn(printable(messageOf(error))));
    cli.terminal.warn(cli.terminal.colors.dim("Watching for changes. Stop with Ctrl-C.\n"));
  });
}

function resultJson({ file, labCase, passed, error, steps }: CaseResult): object {
  const failures = steps.flatMap(({ step, snapshot, changed, faults }, i) =>
    changed || faults.length > 0 ? [{ step: i + 1, expected: step.expect, actual: snapshot.expect, faults }] : []
  );
  return { id: file.id, name: labCase?.name, passed, error, failures };
}
