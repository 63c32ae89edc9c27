/** Shorter descriptions of the tools whose own are longest. */
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { textOf } from "../../kernel/values.ts";
import { orders } from "../mod/api.ts";

const AGENT = `Starts a subagent of one of the types listed in the conversation.
- Delegate independent work, or reading across many files. Do small lookups yourself, and never repeat work that you have delegated.
- A fresh agent knows only your prompt: give the goal, what you know, the files and the scope, and say whether it may write. Type "fork", where offered, inherits your context; a fork does not delegate again.
- It runs in the background unless \`run_in_background\` is false, and you are told when it ends. Never poll for its result or make one up.
- The user does not see its report: check it, then relay it. SendMessage continues an agent. \`isolation: "worktree"\` gives it its own checkout.`;

const READ =
  `Reads a file by its absolute path, with line numbers: text, images, notebooks and PDFs (\`pages\`, at most 20 a call). Not folders. Read only the part that you need, and not again after your own edit.`;

const BASH =
  `Runs a bash command. Its output goes to you, not the user. Use absolute, quoted paths: \`cd\` lasts only inside the project, and variables do not last. Use the file tools in place of cat, head, tail, sed, awk and echo. Wait with \`run_in_background\` or Monitor, never with \`sleep\`.`;

const GIT =
  `Git: commit or push only when asked, and branch first on the default branch. No interactive flags. Unless asked, never amend, skip hooks or signing, change git config, or run a destructive command; never force-push the default branch. Stage files by name and none that may hold secrets, and warn if asked to. Use \`gh\` for GitHub, where a bare @name notifies that person. End commits and PR bodies with the attribution lines that you are given.`;

/** The parts of Bash's description that `BASH` and `GIT` cover. Any other, such as the sandbox's rules, is kept. */
const COVERED =
  /^#+ (Instructions|Git|Committing changes|Creating pull requests|Summary|Test plan|Other common operations)/;

/** The lines that hold this run's values, such as timeouts. */
function limitsIn(text: string): string[] {
  return text.split("\n").filter((line) => /\d{4}|\d,\d{3}/.test(line)).map((line) => line.trim());
}

function bash(original: string): string {
  const [opening, ...parts] = original.split(/^(?=#+ )/m);
  const covered = parts.filter((part) => COVERED.test(part));
  const settings = [opening, ...covered.filter((part) => part.startsWith("# Instructions"))].flatMap(limitsIn);
  const git = covered.some((part) => /\bgit\b/i.test(part)) ? [GIT] : [];
  return [BASH, ...settings, ...git, ...parts.filter((part) => !covered.includes(part))].join("\n");
}

const SHORTER: Readonly<Record<string, (original: string) => string>> = {
  Agent: () => AGENT,
  Read: (original) => [READ, ...limitsIn(original)].join("\n"),
  Bash: bash,
};

export function onDescribe({ event: { input } }: Hook<"Mod">): Findings {
  if (input?.tool === "ListAgents") return orders({ result: { isDeferred: true } });
  const original = textOf(input?.description) ?? "";
  const description = SHORTER[String(input?.tool)]?.(original) ?? original;
  if (description.length < original.length) return orders({ result: { description } });
}
