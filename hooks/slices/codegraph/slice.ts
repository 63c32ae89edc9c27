import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { lazy, type Need, on, type Slice } from "../../kernel/slice.ts";
import { EDIT_SYNC_MS, GIT_SYNC_MS, GRACE_MS, START_SYNC_MS } from "./limits.ts";

const sync = (): Promise<typeof import("./sync.ts")> => import("./sync.ts");
const MOVES_FILES = /^(commit|merge|rebase|pull|checkout|switch|reset|restore|cherry-pick|revert|stash|apply|am)$/;

export const CODEGRAPH: Need = {
  program: "codegraph",
  install: "npm install -g @colbymchenry/codegraph@1.6.1",
  inProject: { file: ".codegraph/codegraph.db", make: "codegraph init -y" },
};

export const codegraph: Slice = {
  name: "codegraph",
  summary: "Keeps the project's code graph fresh",
  optIn: true,
  needsTrust: true,
  handlers: [
    on("SessionStart", { phase: "answer", deadlineMs: START_SYNC_MS + GRACE_MS, run: lazy(sync, "onSessionStart") }),
    on("PostToolUse", {
      match: [...EDIT_TOOLS, "NotebookEdit"],
      phase: "observe",
      background: true,
      deadlineMs: EDIT_SYNC_MS + GRACE_MS,
      run: lazy(sync, "onEdit"),
    }),
    // A merge that stops at a conflict fails, and has changed files all the same.
    ...(["PostToolUse", "PostToolUseFailure"] as const).map((event) =>
      on(event, { match: SHELL_TOOLS, phase: "answer", deadlineMs: GIT_SYNC_MS + GRACE_MS, run: onCommand })
    ),
  ],
  rules: async () => (await sync()).RULES,
  needs: [CODEGRAPH],
};

async function onCommand(hook: Hook<"PostToolUse" | "PostToolUseFailure">): Promise<Findings> {
  const calls = (await hook.script()).calls
    .filter((call) => call.is("git") && !call.remote && MOVES_FILES.test(call.args[0]?.text));
  if (calls.length > 0) return (await sync()).onGit(calls.map(({ cwd }) => cwd ?? hook.event.cwd), hook);
}
