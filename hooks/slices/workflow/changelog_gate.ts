/** Whether a branch has grown large enough for a changelog entry, and lacks one. */
import { dirname, relative, resolve } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { storeKey } from "../../kernel/store.ts";
import { wantedName } from "./api.ts";
import { BLOCK_KEPT_DAYS, SHELL_SLACK_MS } from "./limits.ts";
import { options } from "./options.ts";
import { BRANCHES } from "./ports.ts";
import type { Touch } from "./touches.ts";

/** How many files have changed with no entry in `changelog`. It gives a number once for each branch, and then 0. */
export async function unloggedFiles(
  hook: Hook<"Stop">,
  root: string,
  changelog: string,
  touches: readonly Touch[],
): Promise<number> {
  const { world: { store, files, git }, config, project } = hook;
  const branches = hook.world.use(BRANCHES);
  const head = await git.head(root);
  if (!head?.commit) return 0;
  const folder = `${await project.folder()}/changelog-blocks`;
  const blocked = `${folder}/${storeKey(`${files.checkout(root)?.main} ${head.branch ?? root}`)}`;
  if (store.get(blocked)) return 0;

  const trunk = await branches.defaultBranch(root);
  const base = (trunk === null ? null : await branches.fork(root, trunk))?.commit ?? "HEAD";
  const changed = await branches.changedSince(root, base) ?? [];
  if (changed.length < Math.max(1, config.values(options).changelogFiles)) return 0;
  const real = files.realPath(changelog);
  const names = [relative(root, changelog), relative(files.realPath(root), real)];
  if (changed.some((path) => names.some((name) => name.toLowerCase() === path.toLowerCase()))) return 0;
  if (await branches.isUntracked(root, names[0]) || !await changedAny(hook, root, base, changed, touches)) return 0;

  store.prune(folder, BLOCK_KEPT_DAYS);
  store.put(blocked, true);
  store.put(wantedName(hook), real);
  return changed.length;
}

/** Whether the session edited one of these files, or one was written while a shell call of the session ran. */
async function changedAny(
  { world, event }: Hook<"Stop">,
  root: string,
  base: string,
  changed: readonly string[],
  touches: readonly Touch[],
): Promise<boolean> {
  const { files } = world;
  const edited = new Set(touches.flatMap((touch) => "path" in touch ? [touch.path] : []));
  const fromRoot = (path: string): string => relative(files.realPath(root), files.realPath(resolve(event.cwd, path)));
  if ([...edited].some((path) => changed.includes(fromRoot(path)))) return true;

  let [began, last] = [0, 0];
  const calls: (readonly [from: number, to: number])[] = [];
  for (const touch of touches) {
    if ("began" in touch) began = last = touch.began;
    if (!("at" in touch)) continue;
    calls.push([touch.ms === undefined ? last : Math.max(began, touch.at - touch.ms - SHELL_SLACK_MS), touch.at]);
    last = touch.at;
  }
  if (calls.length === 0) return false;
  // A deleted file shows in the time of the folder that held it.
  const timeOf = (path: string): number => files.stat(path)?.mtimeMs ?? timeOf(dirname(path));
  const written = changed.filter((path) => {
    const at = timeOf(`${root}/${path}`);
    return calls.some(([from, to]) => at >= from && at <= to + 1);
  });
  if (written.length === 0) return false;
  // A checkout writes files too, but leaves them as older commits have them.
  const branches = world.use(BRANCHES);
  const own = await Promise.all([
    branches.changedSince(root, "HEAD"),
    branches.committedSince(root, base, calls[0][0]),
  ]);
  const fresh = new Set(own.flat());
  return written.some((path) => fresh.has(path));
}
