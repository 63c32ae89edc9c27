import { type Cli, command, JSON_FLAG, positive, UsageError } from "../../kernel/command.ts";
import { scopeOfTree } from "../../kernel/config/load.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { code, count, listOf } from "../../kernel/text.ts";
import { messageOf } from "../../kernel/values.ts";
import { commandsIn, leftOut, record, treeHash, untrustedChecks } from "./evidence.ts";
import { KEPT_DAYS } from "./limits.ts";
import { options } from "./options.ts";
import { WORK_TREE } from "./ports.ts";
import { resultText } from "./report.ts";
import { type CheckResult, runChecks } from "./run.ts";

export default command({
  operands: "[COMMAND…]",
  details: "Runs the commands under `checks.commands` in the config, at the top of the work tree, or the given ones\n" +
    "here, each in its own quotes. They run in parallel, and only failures are shown. The result is recorded\n" +
    "against the hash of the work tree, where the Verified gate looks for it. Exits 1 if a check fails.",
  flags: {
    jobs: { doc: "How many checks run at once", value: "N", short: "j" },
    timeout: { doc: "Kill a check after this long", value: "SECONDS" },
    verbose: { doc: "Show the checks that passed too", short: "v" },
    ...JSON_FLAG,
  },
  async run(session, flags, operands): Promise<number> {
    const root = treeRoot(session, session.cwd);
    const cli: Cli = { ...session, ...await scopeOfTree(session, root) };
    const { terminal, world } = cli;
    const configured = cli.config.values(options);
    const jobs = positive("jobs", flags.jobs, configured.jobs);
    const timeoutSeconds = positive("timeout", flags.timeout, configured.timeoutSeconds);
    const commands = chosen(cli, operands);
    const cwd = operands.length > 0 ? cli.cwd : root;

    // Only the configured checks are evidence, also when they are named one by one.
    const counts = (command: string): boolean => cwd === root && commandsIn(configured.commands).includes(command);
    const hashed = commands.some(counts) && world.files.checkout(root) !== null;
    const startedAt = world.clock.now();
    const tree = hashed ? await treeHash(cli, root) : null;
    let ended = 0;
    const progress = (): void => terminal.progress(`${ended} of ${count(commands.length, "check")} done`);
    progress();
    const results = await runChecks(cli, commands, {
      cwd,
      jobs,
      timeoutSeconds,
      onEnd(result): void {
        if (!flags.json && (result.code !== 0 || flags.verbose)) terminal.print(resultText(result, terminal.colors));
        ended++;
        progress();
      },
    });

    const evidence = results.filter(({ command }) => counts(command));
    const fault = hashed ? await keep(cli, root, tree, evidence, startedAt) : null;
    await tidy(cli).catch(() => {});
    const failed = results.filter(({ code }) => code !== 0).length;
    if (flags.json) terminal.json({ passed: failed === 0, tree, recorded: hashed && !fault, checks: results });
    else if (failed > 0) terminal.print(`${failed} of ${count(results.length, "check")} failed.`);
    else terminal.print(`${count(results.length, "check")} passed.`);
    if (fault) terminal.warn(fault);
    return failed > 0 ? 1 : 0;
  },
});

function chosen(cli: Cli, operands: readonly string[]): string[] {
  const untrusted = operands.length > 0 ? [] : untrustedChecks(cli);
  if (untrusted.length > 0) {
    throw new Error(
      `Cannot run this project's checks (${listOf(untrusted.map((command) => code(command)))}): they are not ` +
        "trusted yet. The user can review and trust them with `claudetto setup --trust`.",
    );
  }
  const commands = commandsIn(operands.length > 0 ? operands : cli.config.values(options).commands);
  if (commands.length > 0) return commands;
  throw new UsageError(
    "Cannot run checks: there are none. Name a command, or put " +
      '`"checks": { "commands": ["npm test"] }` in .claude/claudetto.jsonc.',
  );
}

/** Records the results. Gives the reason when they will not count as evidence. */
async function keep(
  cli: Cli,
  root: string,
  tree: string | null,
  results: readonly CheckResult[],
  startedAt: number,
): Promise<string | null> {
  if (tree === null) return "Cannot record the result: git gives no hash of this work tree.";
  try {
    for (const { command, code } of results) await record(cli, root, tree, command, code);
  } catch (error) {
    return `Cannot record the result: ${messageOf(error)}`;
  }
  if (await treeHash(cli, root) === tree) return null;
  // A file's time comes from a coarser clock, and may lie a little before the start.
  const isNew = (path: string): boolean =>
    (cli.world.files.stat(`${root}/${path}`)?.mtimeMs ?? Infinity) >= startedAt - 20;
  const changed = (await cli.world.use(WORK_TREE).unstaged(root, leftOut(cli)) ?? []).filter(isNew);
  return `${changed.length > 0 ? listOf(changed) : "Files"} changed while the checks ran, so the result does not ` +
    "count for the Verified gate. Run them again, and put what a check writes in .gitignore.";
}

async function tidy({ world, project }: Cli): Promise<void> {
  for (const name of ["checks", "check-logs"]) world.store.prune(`${await project.folder()}/${name}`, KEPT_DAYS);
}
