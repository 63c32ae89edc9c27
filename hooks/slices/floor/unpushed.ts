import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { count } from "../../kernel/text.ts";
import { earlierCalls } from "./chain.ts";
import { TREE } from "./tree_port.ts";

/** What no remote has of the repository at the real path `root` when a call's turn comes: "2 commits", "1 stash". */
export async function unpushedIn(root: string, call: Call, hook: Hook): Promise<string[]> {
  const { files } = hook.world;
  const unpushed = await hook.world.use(TREE).unpushed(root);
  if (!unpushed && !files.which("git")) throw new Error("git is not on the hook's PATH");
  let { commits, stashes } = unpushed ?? { commits: 0, stashes: 0 };
  for (const git of await earlierCalls(call, hook)) {
    if (git.program !== "git" || git.cwd === null || files.checkout(files.realPath(git.cwd))?.root !== root) continue;
    if (git.is("git", "commit")) commits++;
    else if (git.is("git", "stash") && /^(push|save|)$/.test(git.operands(["-m"])[1]?.text ?? "")) stashes++;
    else if (git.is("git", "push") && git.hasFlag("--all", "--mirror") && call.follows(git)) commits = 0;
  }
  return [...commits > 0 ? [count(commits, "commit")] : [], ...stashes > 0 ? [count(stashes, "stash", "stashes")] : []];
}
