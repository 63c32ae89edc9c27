/** Tells the user when claudetto cannot work as they set it up, since a silent hook looks like a working one. */
import { type Finding, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { SESSION_KEPT_DAYS } from "../../kernel/limits.ts";
import { firstTime } from "../../kernel/store.ts";
import { listOf } from "../../kernel/text.ts";

const DAY_MS = 86_400_000;

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Finding[]> {
  const { world, config } = hook;
  const fault = world.store.fault();
  const messages = [...config.problems];
  if (fault !== null) {
    const folder = world.env.places().data;
    messages.push(`Cannot write to ${folder}: ${fault}. The guards work, but nothing is logged, learnt or remembered.`);
  }
  if (config.user.rules || Object.keys(config.project).length > 0) messages.push(...await reviewed(hook));
  return onceEach(hook, messages);
}

export function configProblems(hook: Hook): Finding[] {
  return onceEach(hook, hook.config.problems);
}

/** Deletes what old sessions stored, at most once a day. */
export function onSessionEnd({ world: { store, clock } }: Hook<"SessionEnd">): void {
  if (Math.abs(clock.now() - (store.get<number>("pruned") ?? 0)) < DAY_MS) return;
  store.put("pruned", clock.now());
  store.prune("sessions", SESSION_KEPT_DAYS);
}

async function reviewed(hook: Hook): Promise<string[]> {
  const { trustRequests, unknownRules } = await import("../../kernel/config/review.ts");
  const unknown = await unknownRules(hook);
  const waiting = (await trustRequests(hook)).filter((entry) => !hook.config.granted(entry));
  const names = listOf(waiting.map(({ section, key }) => `${section}.${key}`));
  return [
    ...unknown.length > 0 ? [`The config sets ${listOf(unknown)}, but there is no such rule.`] : [],
    ...waiting.length > 0 ? [`Not applied until you run \`claudetto setup --trust\`: this project's ${names}.`] : [],
  ];
}

function onceEach({ world, session }: Hook, messages: readonly string[]): Finding[] {
  return messages.filter((text) => firstTime(world.store, session, text)).map((text) => notice(`claudetto: ${text}`));
}
