/** The main session's handoff: it falls due, a file is written, and the session is cleared. */
import { filePathOf } from "../../kernel/edit.ts";
import { type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { code, listOf, shortPath } from "../../kernel/text.ts";
import { modIsLive, orders } from "../mod/api.ts";
import { activeChange } from "../spec/api.ts";
import { WAIT_TURNS } from "./limits.ts";
import { options } from "./options.ts";

/** A handoff under way. Only a turn's end changes it, and those do not overlap. */
interface Progress {
  /** The turns that have ended since `auto` found it due. */
  readonly turns?: number;
  readonly file?: string;
}

const progressName = ({ session }: Hook): string => `${session}/handoff/progress`;

export const due = rule<void, "Stop">({
  id: "handoff/due",
  outcome: "notice",
  finds: "A main session whose context is filling, or that has just finished a package.",
  why: "A fresh session with a written handoff does better than one that was summarized.",
  instead: "Run `/claudetto:handoff` to carry on in a fresh session.",
  async check(_, hook) {
    const fact = [await contextFact(hook), await packageFact(hook)].filter(Boolean).join(" ") || undefined;
    if (!fact || hook.config.values(options).mode !== "auto" || !modIsLive(hook)) return fact;
    hook.world.store.put(progressName(hook), { turns: 0 } satisfies Progress);
  },
});

/** Says so once each time that the context grows past the mark. */
async function contextFact({ event, world, config, session }: Hook<"Stop">): Promise<string | undefined> {
  const window = event.context_window?.context_window_size;
  const reply = window && event.transcript_path ? await world.transcript.lastReply(event.transcript_path) : null;
  if (!reply) return;
  const limit = Math.min(window!, Number(world.env.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW")) || Infinity);
  const percent = Math.floor(100 * reply.contextTokens / limit);
  const full = percent >= config.values(options).percent;
  if (full === Boolean(world.store.get(`${session}/handoff/full`))) return;
  world.store.put(`${session}/handoff/full`, full);
  if (full) return `The context is ${percent}% full.`;
}

/** Names the packages that were merged since the last look, which is first taken at session start. */
export async function packageFact(hook: Hook): Promise<string | undefined> {
  const change = await activeChange(hook);
  if (!change) return;
  const name = `${hook.session}/handoff/packages`;
  const seen = hook.world.store.get<string[]>(name) ?? [];
  const merged = change.done.filter((id) => !seen.includes(`${change.id}/${id}`));
  if (merged.length === 0) return;
  hook.world.store.put(name, [...seen, ...merged.map((id) => `${change.id}/${id}`)]);
  return `${listOf(merged.map((id) => code(id)))} merged${change.next ? `, and ${code(change.next.id)} is next` : ""}.`;
}

export function onFileWritten(hook: Hook<"PostToolUse">): void {
  hook.world.store.put(progressName(hook), { file: filePathOf(hook.event) } satisfies Progress);
}

/** The handoff file that this session wrote, if it is still there and holds something. */
function writtenFile(hook: Hook, progress: Progress | null): string | undefined {
  if (progress?.file && hook.world.files.stat(progress.file)?.size) {
    return code(shortPath(progress.file, hook.event.cwd), 300);
  }
}

export async function onStop(hook: Hook<"Stop">): Promise<Findings> {
  const file = writtenFile(hook, hook.world.store.get<Progress>(progressName(hook)));
  if (!file) return await judge([due], undefined, hook);
  if (modIsLive(hook)) return;
  hook.world.store.remove(progressName(hook));
  return notice(`The handoff is written. Run \`/clear\`, then have Claude read ${file}.`);
}

export async function onTurnComplete(hook: Hook<"Mod">): Promise<Findings> {
  const { store } = hook.world;
  const progress = store.get<Progress>(progressName(hook));
  if (!progress) return;
  store.remove(progressName(hook));
  // The user has broken in, and keeps the session.
  if (hook.event.input?.isAborted) return;
  const file = writtenFile(hook, progress);
  if (file) {
    const next = (await activeChange(hook))?.next;
    const task = `Read ${file}, and carry on from its next step.`;
    return orders({ clear: true, submit: next ? `${task} The next package is ${code(next.id)}.` : task });
  }

  const { turns } = progress;
  if (turns === undefined) return;
  if (turns >= 2 * WAIT_TURNS) return notice("claudetto got no handoff file, so the session was not cleared.");
  store.put(progressName(hook), { turns: turns + 1 } satisfies Progress);
  if (turns % WAIT_TURNS === 0) {
    return orders({ submit: `It is time to hand over.\n\n${(await import("./plugin_files.ts")).STEPS}` });
  }
}
