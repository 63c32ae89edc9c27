import { colorsFor } from "../../kernel/colors.ts";
import { block, type Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { setAutoEta } from "./preferences.ts";
import { sheetsText } from "./reports/terminal.ts";
import { viewingOf, VIEWS } from "./reports/views.ts";

const SCREEN = { columns: 96, colors: colorsFor(false) };

/**
 * Answers `/eta` with the report itself: the client shows a blocked command's reason, and asks no model. Arguments
 * that name no report go on to the skill, which runs the command.
 */
export async function onSkill(hook: Hook<"UserPromptExpansion">): Promise<Findings> {
  const words = hook.event.command_args?.trim().toLowerCase() || "now";
  const [, choice] = /^auto +(on|off)$/.exec(words) ?? [];
  if (choice) setAutoEta(hook.world.store, choice === "on");
  const name = choice ? "auto" : words;
  if (!Object.hasOwn(VIEWS, name)) return;
  return block(sheetsText(VIEWS[name as keyof typeof VIEWS](await viewingOf(hook)).sheets, SCREEN));
}
