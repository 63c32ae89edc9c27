/** Syncs the graph where the user has made one, and tells the model that it is there. */
import { dirname } from "pathe";
import { filePathOf } from "../../kernel/edit.ts";
import { context, type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { oneLine } from "../../kernel/text.ts";
import { EDIT_SYNC_MS, GIT_SYNC_MS, START_SYNC_MS } from "./limits.ts";
import { CODE_GRAPH, type Synced } from "./ports.ts";
import { CODEGRAPH } from "./slice.ts";

const DATABASE = ".codegraph/codegraph.db";

const commands = rule<Synced | null, "SessionStart">({
  id: "codegraph/commands",
  outcome: "context",
  finds: "A project with a code graph, as a session starts.",
  why: "One query of the graph saves many searches and reads.",
  instead: "Query it with the `codegraph` command.",
  check(synced) {
    if (!synced || synced.outcome === "missing") return;
    return context(
      "This project has a code graph. Before searching, try `codegraph explore <topic>`, `codegraph callers <symbol>` " +
        "or `codegraph impact <symbol> -d 5` (the default depth misses callers).",
    );
  },
});

const stale = rule<Synced | null, "SessionStart" | "PostToolUse" | "PostToolUseFailure">({
  id: "codegraph/stale",
  outcome: "notice",
  finds: "A code graph that cannot be synced, once per session.",
  why: "Claude would take the old graph for today's code.",
  instead: "Run `codegraph sync` to see why.",
  check(synced, { world, session }) {
    if (synced?.outcome !== "missing" && synced?.outcome !== "failed") return;
    if (!firstTime(world.store, session, "codegraph-stale")) return;
    if (synced.outcome === "failed") return `The code graph could not be synced: ${oneLine(synced.why ?? "")}.`;
    return notice(`The code graph is not kept fresh: \`codegraph\` is not on PATH. Run \`${CODEGRAPH.install}\`.`);
  },
});

export const RULES = [commands, stale];

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Findings> {
  const root = await graphRoot(hook, hook.event.cwd);
  return judge(RULES, root === null ? null : await hook.world.use(CODE_GRAPH).sync(root, START_SYNC_MS, "leave"), hook);
}

export async function onEdit(hook: Hook<"PostToolUse">): Promise<void> {
  const path = filePathOf(hook.event);
  const root = path && await graphRoot(hook, dirname(path));
  if (root) await hook.world.use(CODE_GRAPH).sync(root, EDIT_SYNC_MS, "queue");
}

/** `dirs` are where git ran. */
export async function onGit(
  dirs: readonly string[],
  hook: Hook<"PostToolUse" | "PostToolUseFailure">,
): Promise<Findings> {
  const roots = new Set(await Promise.all(dirs.map((dir) => graphRoot(hook, dir))));
  const found = [...roots].filter((root) => root !== null).map(async (root) =>
    judge([stale], await hook.world.use(CODE_GRAPH).sync(root, GIT_SYNC_MS, "wait"), hook)
  );
  return (await Promise.all(found)).flat();
}

/** The folder whose graph covers `dir`. A clone could link the database to any file, which a sync would write. */
async function graphRoot({ world: { files }, config }: Hook, dir: string): Promise<string | null> {
  const database = files.nearest(dir, [DATABASE]);
  if (!database) return null;
  const root = dirname(dirname(database));
  const names = files.list(dirname(database)) ?? [];
  const linked = ["", ...names.map((name) => `/${name}`)].some((name) => files.stat(dirname(database) + name)?.link);
  return linked && !await config.trusted() ? null : root;
}
