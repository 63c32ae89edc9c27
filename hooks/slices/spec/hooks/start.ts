/** Starting an implementer starts its package. */
import { type Findings, isObjection } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { judge, rule } from "../../../kernel/rule.ts";
import { textOf } from "../../../kernel/values.ts";
import { implement } from "../gates/package.ts";
import { Refusal } from "../gates/refusal.ts";
import { HOOK_LOCK_WAIT_MS } from "../limits.ts";
import { nameOf, needsDecision } from "../next_step.ts";
import { findPackage, markersOf, type Target } from "../store/change.ts";
import { changesHolding, folderNamed } from "../store/changes.ts";
import type { Move } from "../store/log.ts";
import { Store } from "../store/store.ts";
import { exclusively, record } from "../store/writer.ts";

/** A package that an implementer's prompt names. */
interface Named {
  readonly store: Store;
  readonly name: string;
}

function valuesOf(key: string, prompt: string): string[] {
  const lines = prompt.matchAll(new RegExp(String.raw`^[ \t]*${key}:[ \t]*["']?([\w.-]{1,64})["']?[ \t]*\r?$`, "gim"));
  return [...lines].slice(0, 5).map((line) => line[1]);
}

/** Nothing when the prompt's `id:` is no package, or could be one of two changes'. */
function namedBy({ event, world }: Hook<"PreToolUse">): Named | undefined {
  const prompt = textOf(event.tool_input.prompt) ?? "";
  const ids = valuesOf("id", prompt);
  if (ids.length === 0) return;
  const store = new Store(world, event.cwd);
  const [change] = valuesOf("change", prompt);
  if (store.tree !== store.root || (change && !folderNamed(store, change))) return;
  const name = ids.map((id) => change ? `${change}/${id}` : id).find((name) =>
    changesHolding(store, name).length === 1
  );
  return name ? { store, name } : undefined;
}

/** A second agent may join a package that is under way. */
function movesFor(store: Store, target: Target, model?: string): Move[] {
  if (target.pack.state === "doing" && !needsDecision(target.pack)) return [];
  return implement(target, { markers: markersOf(store, target.change), model });
}

export const notReady = rule<Named>({
  id: "spec/not-ready",
  outcome: "deny",
  finds: "An implementer for a package that may not start.",
  why: "Its work could be neither verified nor merged.",
  instead: "Take that step before you start the agent.",
  check({ store, name }) {
    try {
      movesFor(store, findPackage(store, name));
    } catch (error) {
      if (error instanceof Refusal) return `${error.message.replace("\nNext", " Next")}.`;
      throw error;
    }
  },
});

export const started = rule<Named>({
  id: "spec/started",
  outcome: "context",
  finds: "An implementer whose prompt has the `id:` line of a package that may start.",
  why: "The log then shows the package as under way, whether or not the model remembers to say so.",
  instead: "Verify it once the agent has reported.",
  check: ({ store, name }, { event }) =>
    exclusively(store, async () => {
      const target = findPackage(store, name);
      const moves = movesFor(store, target, textOf(event.tool_input.model));
      if (moves.length === 0) return;
      await record(store, target.change, moves);
      return `The package ${nameOf(target)} is now doing.`;
    }, HOOK_LOCK_WAIT_MS),
});

export function checkStart(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  const named = namedBy(hook);
  return named && judge([notReady], named, hook);
}

/** Runs after every guard, so that an agent that is held back starts nothing. */
export function start(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  const named = hook.findings.some(isObjection) ? undefined : namedBy(hook);
  return named && judge([started], named, hook);
}
