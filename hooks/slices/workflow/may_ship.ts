import type { Call } from "../../kernel/shell/script.ts";

/** Git's everyday commands that ship nothing. An alias cannot take the name of one. */
const STAYS_HOME = " status diff log show add branch checkout switch restore fetch pull merge rebase reset stash tag " +
  "remote config grep blame rm mv clean clone init worktree submodule describe reflog revert cherry-pick apply " +
  "bisect shortlog rev-parse rev-list ls-files ls-tree ls-remote cat-file merge-base for-each-ref check-ignore " +
  "diff-tree show-ref symbolic-ref ";

/** Whether a call is worth loading the gate for. */
export function mayShip({ program, args }: Call): boolean {
  if (program === "git") return args.length > 0 && !STAYS_HOME.includes(` ${args[0].text} `);
  if (program === "gh") return args.some(({ text }) => text === "create" || text === "new");
  return program === "git-commit" || program === "git-push";
}
