import { type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { firstTime } from "../../kernel/store.ts";

export const stamp: Slice = {
  name: "stamp",
  summary: "Shows claudetto's version once per session",
  handlers: [on("SessionStart", { phase: "observe", run: onSessionStart })],
};

/** A resumed session keeps its id, so it is stamped again only after an upgrade. */
function onSessionStart({ world, session }: Hook<"SessionStart">): Findings {
  const { version, commit } = world.env.build();
  const text = `claudetto ${version} (${commit})`;
  if (firstTime(world.store, session, text)) return notice(text);
}
