/** Tells the story of a scripted run: each call, what each hook did about it, and what reached the model. */
import { join } from "pathe";
import { namesIn } from "../../hooks/adapters/disk.ts";
import { linesFrom } from "../../hooks/adapters/lines.ts";
import type { Terminal } from "../../hooks/kernel/ports/terminal.ts";
import { oneLine } from "../../hooks/kernel/text.ts";
import { parseFields } from "../../hooks/kernel/values.ts";
import { describeEffect, type Reading, readRun } from "../hook/effect.ts";
import { shortCommand } from "../hook/invoke.ts";
import { error } from "../hook/problem.ts";
import type { Run } from "./run.ts";
import { describeCall } from "./scenario.ts";
import type { Happening, HookRun, ToolCall } from "./stream.ts";

/** A hook's run, read against its contract and against the requests. */
export interface HookStory extends HookRun, Reading {
  /** Unknown for a hook that printed nothing. */
  command?: string;
  /** Whether its text for the model is in a request. Absent if it had none. */
  reachedModel?: boolean;
}

export type Story = (HookStory | Exclude<Happening, HookRun>)[];

/** How a transcript records a hook that printed something. */
interface Attachment {
  hookName?: string;
  stdout?: string;
  exitCode?: number;
  command?: string;
}

/** The run's timeline, with each hook explained. `config` is the folder that holds its transcript. */
export function storyOf(run: Run, config: string): Story {
  const attachments = attachmentsOf(run.sessionId, config);
  return run.timeline.map((entry) => {
    if (entry.kind !== "hook") return entry;
    const { effect, problems }: Reading = entry.outcome === "cancelled"
      ? { effect: {}, problems: [error("timeout", "Was stopped before it answered.")] }
      : readRun({ ...entry, code: entry.exitCode ?? 0 }, entry.event);
    const at = attachments.findIndex(({ hookName, stdout, exitCode }) =>
      hookName === entry.name && stdout === entry.stdout && exitCode === entry.exitCode
    );
    const command = at < 0 ? undefined : attachments.splice(at, 1)[0].command;
    const meant = effect.context ?? (effect.verdict === "allow" ? undefined : effect.reason);
    const reachedModel = meant === undefined ? undefined : run.modelSaw.includes(meant.trim().slice(0, 200));
    return { ...entry, effect, problems, command, reachedModel };
  });
}

function attachmentsOf(session: string, config: string): Attachment[] {
  const projects = join(config, "projects");
  return (namesIn(projects) ?? []).flatMap((name) => [...linesFrom(join(projects, name, `${session}.jsonl`))])
    .flatMap(({ text }) => parseFields(text)?.attachment as Attachment ?? []);
}

/** Prints a story, a line for each thing that happened. */
export function showStory(terminal: Terminal, story: Story, project: string): void {
  const { bold, cyan, dim, green, red, yellow } = terminal.colors;
  const width = Math.max(60, terminal.columns - 30);
  const brief = (text: string): string => oneLine(text.replaceAll(`${project}/`, ""), width);
  const told = new Set<string>();

  function outcomeOf(call: ToolCall): string {
    if (call.denied && !call.deniedByHook) return yellow("no hook stopped it; the scenario does not allow it to run");
    const outcome = call.deniedByHook ? red("stopped by a hook") : call.isError ? "failed" : green("ran");
    return outcome + dim(`; the model read: ${brief(call.result)}`);
  }

  function showHook({ event, effect, command, exitCode, ms, reachedModel, problems }: HookStory): void {
    const reach = reachedModel ? green(" [reached the model]") : yellow(" [did not reach the model]");
    const facts = [command && shortCommand(command), `exit ${exitCode ?? "-"}`, `${ms} ms`].filter(Boolean).join(", ");
    const said = brief(describeEffect(effect)) + (reachedModel === undefined ? "" : reach);
    terminal.print(`  ${cyan(event)} hook: ${said} ${dim(`(${facts})`)}`);
    for (const { severity, message } of problems) {
      const mark = severity === "error" ? red("✗") : yellow("!");
      terminal.print(`    ${mark} ${told.has(message) ? dim("As above.") : oneLine(message, 500)}`);
      told.add(message);
    }
  }

  const calls = new Map<string, ToolCall>();
  for (const entry of story) {
    if (entry.kind === "hook") showHook(entry);
    else if (entry.kind === "call") {
      calls.set(entry.id, entry);
      terminal.print(bold(`● ${brief(describeCall(entry))}`) + (entry.inSubagent ? dim(" (subagent)") : ""));
    } else if (entry.kind === "end") {
      const call = calls.get(entry.id);
      const isLatest = [...calls.keys()].at(-1) === entry.id;
      if (call) terminal.print(`  → ${isLatest ? "" : `${oneLine(describeCall(call), 40)}: `}${outcomeOf(call)}`);
    } else if (entry.kind === "reply") terminal.print(bold(`● ${brief(entry.text)}`));
    else terminal.print(`  The user sees: ${brief(entry.text)}`);
  }
}
