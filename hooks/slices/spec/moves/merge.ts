import { WorkTree } from "../../../adapters/spec_git.ts";
import { command } from "../../../kernel/command.ts";
import { oneLine, printable } from "../../../kernel/text.ts";
import { messageOf } from "../../../kernel/values.ts";
import { operandsOf, PACKAGE } from "../commands/operands.ts";
import { mayMerge, merge } from "../gates/package.ts";
import { nameOf, nextForPackage } from "../next_step.ts";
import { findPackage, type Target } from "../store/change.ts";
import { needTrust } from "../store/origin.ts";
import { LOG, STORE, type Store } from "../store/store.ts";
import { exclusively, record } from "../store/writer.ts";
import { mainStore, report, strayEdits } from "./moving.ts";

export default command({
  operands: `${PACKAGE} [BRANCH]`,
  details:
    "Commits the store, merges the approved commit, and commits the `done` event. Without a branch, HEAD must\n" +
    "contain that commit. After a conflict, resolve the files, `git add` them and run it again. It never pushes.",
  async run(cli, _, operands): Promise<void> {
    const [name, branch] = operandsOf(operands, ["a package"], 1) as [string, string?];
    const store = mainStore(cli);
    const tree = new WorkTree(cli.host, store.root);
    await exclusively(store, async () => {
      const target = findPackage(store, name);
      const { sha, refuse } = mayMerge(target);
      await needTrust(cli, store, target.change.id, refuse);
      const [contained, branchHead] = await Promise.all([tree.contains(sha), branch ? tree.commitOf(branch) : null]);
      const brought = contained || branchHead !== sha ? [] : await tree.changedBy(sha);
      const logsChanged = brought.filter((file) => file.startsWith(`${STORE}/`) && file.endsWith(`/${LOG}`));
      const moves = merge(target, { branch, branchHead, contained, logsChanged });
      await bringIn(store, tree, target, contained);

      // The merge may have changed the store's Markdown.
      await record(store, findPackage(store, nameOf(target)).change, moves);
      await tree.commitFolder(STORE, `Mark ${nameOf(target)} done`).catch((error) =>
        cli.terminal.warn(`The merge is made and logged, but the log is not committed. ${printable(messageOf(error))}`)
      );
      report(cli, store, target.change.id, target.pack.id);
    });
  },
});

/** Leaves the approved commit in `HEAD`, or throws. */
async function bringIn(store: Store, tree: WorkTree, target: Target, contained: boolean): Promise<void> {
  const { sha, refuse } = mayMerge(target);
  const again = nextForPackage(target);
  const refuseConflicts = (files: readonly string[]): void => {
    if (files.length > 0) {
      throw refuse("these files conflict", `resolve them and \`git add\` them, then ${again}`, files);
    }
  };
  const conflicts = async (): Promise<string[]> =>
    (await tree.edits()).filter(({ kind }) => kind === "conflict").map(({ path }) => path);

  const pending = await tree.commitOf("MERGE_HEAD");
  if (pending && pending !== sha) throw refuse("another merge is under way", `finish it or abort it, then ${again}`);
  if (pending) refuseConflicts(await conflicts());
  if (pending) refuseConflicts(await tree.stagedMarkers());
  const unsaved = strayEdits(store, tree.dir, await tree.edits()).filter(({ kind }) => !pending || kind !== "staged");
  if (unsaved.length > 0) {
    const next = `${pending ? "`git add` or remove" : "commit or stash"} them, then ${again}`;
    throw refuse("there are uncommitted changes outside the store", next, unsaved.map(({ path }) => path));
  }
  if (pending) return await tree.concludeMerge();
  if (contained) return;

  await tree.commitFolder(STORE, `Record the state of ${target.change.id}`);
  await tree.merge(sha, oneLine(`Merge ${nameOf(target)}: ${target.pack.title}`, 100)).catch(async (error) => {
    refuseConflicts(await conflicts());
    throw error;
  });
}
