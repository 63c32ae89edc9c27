import { resolve } from "pathe";
import { WorkTree } from "../../../adapters/spec_git.ts";
import { type Cli, command } from "../../../kernel/command.ts";
import { code, listOf } from "../../../kernel/text.ts";
import { resultText, runChecks } from "../../checks/api.ts";
import { operandsOf, PACKAGE } from "../commands/operands.ts";
import { mayVerify, type Trial, verify } from "../gates/package.ts";
import { nameOf, SPEC } from "../next_step.ts";
import { ownsFile } from "../owns.ts";
import { findPackage, type Target } from "../store/change.ts";
import { needTrust } from "../store/origin.ts";
import { Store } from "../store/store.ts";
import { exclusively, record } from "../store/writer.ts";
import { report, strayEdits, warnOf } from "./moving.ts";

export default command({
  operands: PACKAGE,
  details:
    "Runs the package's `verify` command as `claudetto checks` would, on committed work, and logs the commit and\n" +
    "the exit status. It exits 1 when the command fails, or when the commit or the files change during the run.",
  flags: { in: { value: "DIR", doc: "The worktree that holds the work (default: this one)" } },
  async run(cli, flags, operands): Promise<number> {
    const store = new Store(cli.world, cli.cwd);
    const target = findPackage(store, operandsOf(operands, ["a package"])[0]);
    const trial = await attempt(cli, store, target, flags.in);
    // The lock is taken only now, so that packages are verified side by side.
    const [{ state }] = await exclusively(store, async () => {
      const fresh = findPackage(store, nameOf(target));
      const moves = verify(fresh, trial);
      await record(store, fresh.change, moves);
      if (trial.spoilt) cli.terminal.warn(`The run does not count: ${trial.spoilt}.`);
      report(cli, store, target.change.id, target.pack.id);
      return moves;
    });
    if (state !== "verified") return 1;
    const changed = await new WorkTree(cli.host, store.root).changedBy(trial.sha).catch(() => []);
    warnOf(cli, "It changes files that it does not own", changed.filter((file) => !ownsFile(target.pack.owns, file)));
    return 0;
  },
});

async function attempt(cli: Cli, store: Store, target: Target, given?: string): Promise<Trial> {
  const refuse = mayVerify(target);
  const dir = resolve(cli.cwd, given ?? ".");
  const { files, git } = cli.world;
  const [here, there] = [store.root, dir].map((dir) => files.stat(dir)?.kind === "folder" ? files.checkout(dir) : null);
  if (!here || !there || files.realPath(there.main) !== files.realPath(here.main)) {
    throw refuse(`${code(dir, 300)} is not a worktree of this repository`);
  }
  await needTrust(cli, store, target.change.id, refuse);
  const tree = new WorkTree(cli.host, files.realPath(there.root));
  const look = async (): Promise<[string | null, string[]]> => {
    const [sha, edits] = await Promise.all([tree.commitOf("HEAD"), tree.edits()]);
    return [sha, strayEdits(store, tree.dir, edits).map(({ path }) => path)];
  };

  const [[sha, unsaved], head] = await Promise.all([look(), git.head(tree.dir)]);
  const again = `commit the work, then ${SPEC} verify ${nameOf(target)}${given ? " --in DIR" : ""}`;
  if (!sha) throw refuse("the repository has no commit yet", again);
  if (unsaved.length > 0) throw refuse("there are uncommitted changes", again, unsaved);
  const command = target.pack.verify;
  cli.terminal.progress(`Running ${command}`);
  const [result] = await runChecks(cli, [command], { cwd: tree.dir });
  cli.terminal.print(resultText(result, cli.terminal.colors));

  const [after, changed] = await look();
  const spoilt = after !== sha
    ? "HEAD moved during the run"
    : changed.length > 0 && `the run changed ${listOf(changed)}`;
  return { command, exit: result.code, sha, branch: head?.branch ?? undefined, spoilt: spoilt || undefined };
}
