import { transcriptOf } from "../../kernel/events.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { code } from "../../kernel/text.ts";
import { callDigest } from "./digest.ts";
import { MAX_QUOTED_CHARS, MAX_REJECTIONS } from "./limits.ts";
import { type FileNote, notesName, type Seen } from "./notes.ts";
import { CONVERSATION } from "./ports.ts";

/** Their dialog is the conversation itself: after "keep planning", the same call is the right next step. */
const DIALOG_TOOLS = ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"];

export const rejectedCall = rule<Seen>({
  id: "reads/rejected-call",
  outcome: "deny",
  finds: "The same call again after the user rejected it in the dialog, before the user has spoken.",
  why: "A rejection is an answer, and asking again wears it down.",
  instead: "Go another way, or ask the user: their next message or answer lifts this.",
  check({ rejections, prompt }, { event: { tool_name, tool_input, prompt_id } }) {
    // The transcript may not hold the user's newest prompt yet.
    if (prompt && prompt_id && prompt !== prompt_id) return;
    const ofTool = DIALOG_TOOLS.includes(tool_name) ? [] : rejections.filter(({ tool }) => tool === tool_name);
    const own = ofTool.length > 0 && callDigest(tool_name, tool_input);
    const same = ofTool.findLast(({ digest }) => digest === own);
    if (same) {
      return `The user rejected this very call${same.said ? `, saying ${code(same.said, MAX_QUOTED_CHARS)}` : ""}.`;
    }
  },
});

/** Catches up with the transcript, and judges the call by the rejections that then stand. */
export async function onCall(before: Seen, name: string, hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { world, session } = hook;
  const news = await world.use(CONVERSATION).news(transcriptOf(hook.event)!, before.offset);
  for (const { id, unread } of news.rejections) {
    if (unread === null || !firstTime(world.store, session, `rejected ${id}`)) continue;
    world.store.append(notesName(hook, unread), { id, rejected: true } satisfies FileNote);
  }
  const fresh = news.rejections.filter(({ lifted }) => !lifted).map(({ tool, digest, said }) => ({
    tool,
    digest,
    said,
  }));
  const seen: Seen = {
    offset: news.offset,
    prompt: news.prompt ?? before.prompt,
    rejections: [...news.spoke ? [] : before.rejections, ...fresh].slice(-MAX_REJECTIONS),
  };
  if (seen.offset > before.offset) world.store.put(name, seen);
  return judge([rejectedCall], seen, hook);
}
