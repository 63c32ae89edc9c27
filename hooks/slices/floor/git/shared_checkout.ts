/** The rule about subagents that share a checkout with the main session. */
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { typedCall } from "../chain.ts";
import { repositoryOf, verbOf } from "./repository.ts";

export const RULES = [
  rule<Call>({
    id: "git/shared-checkout",
    outcome: "deny",
    finds:
      "A subagent's `checkout`, `switch` or `reset` in the project's main checkout, or its `stash` in any worktree.",
    why: "The main session and other agents work in those files, and all worktrees share one stash.",
    instead: "Work in a worktree of your own (`git worktree add`), and commit there to keep changes.",
    example: "git stash",
    async check(git, hook) {
      const { files } = hook.world;
      const verb = verbOf(git);
      if (!verb || verb === "stash" && /^(list|show|create)$/.test(git.args[1]?.text)) return;
      const repository = await repositoryOf(git, hook);
      if (repository === null || repository === "unknown") return;
      const [here, project] = [repository.root, hook.project.root()].map((dir) => files.checkout(files.realPath(dir)));
      if (!here || here.main !== project?.main) return;
      if (verb === "stash") {
        return `${typedCall(git)} would change the stash, which this subagent shares with other agents.`;
      }
      if (here.root === here.main) {
        return `${typedCall(git)} would change the checkout that this subagent shares with other agents.`;
      }
    },
  }),
];
