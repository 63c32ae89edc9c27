import { ask, type Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { storeKey } from "../../kernel/store.ts";
import { listOf } from "../../kernel/text.ts";
import { textOf } from "../../kernel/values.ts";
import { MAX_REPOSITORIES } from "./limits.ts";
import { GITHUB } from "./ports.ts";
import { impliedBy, namedBy, repositoryOfUrl } from "./reach.ts";

export const foreignPolicy = rule<string>({
  id: "ai-policy/foreign-repo",
  outcome: "ask",
  finds: "A session's first call that reaches someone else's GitHub repository with an AI policy or notes for agents.",
  why: "Its owners may forbid or limit what an agent does there.",
  instead: "Go ahead only within these terms. This is asked once a session.",
  example: "gh pr create --repo someone/project",
  async check(repository, hook) {
    const owners = await ownersOf(hook);
    if (!owners) return;
    const files = owners.includes(repository.split("/")[0]) ? [] : await hook.world.use(GITHUB).policyFiles(repository);
    if (!files) return;
    hook.world.store.put(settledName(repository, hook), true);
    if (files.length === 0) return;
    const quotes = files.map(({ name, text }) => `${name}:\n${text.trim().replace(/^/gm, "> ")}`);
    const fact = `${repository} is not yours, and has ${listOf(files.map(({ name }) => name))}. Its owners wrote:`;
    return ask([fact, ...quotes, this.instead].join("\n\n"));
  },
});

function settledName(repository: string, { session }: Hook): string {
  return `${session}/ai-policy/${storeKey(repository)}`;
}

async function ownersOf({ world, session }: Hook): Promise<string[] | null> {
  const name = `${session}/ai-policy/owners`;
  const saved = world.store.get<string[]>(name);
  const owners = saved ?? await world.use(GITHUB).owners();
  if (owners && !saved) world.store.put(name, owners);
  return owners;
}

export async function onCalls(calls: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { world, event } = hook;
  const reached = await Promise.all(calls.map((call) => {
    const named = namedBy(call);
    return named.length > 0 ? named : impliedBy(call, (dir) => world.use(GITHUB).remotes(dir));
  }));
  const open = [...new Set([...repositoryOfUrl(textOf(event.tool_input.url) ?? ""), ...reached.flat()])]
    .filter((repository) => !world.store.get(settledName(repository, hook)))
    .slice(0, MAX_REPOSITORIES);
  return (await Promise.all(open.map((repository) => judge([foreignPolicy], repository, hook)))).flat();
}
