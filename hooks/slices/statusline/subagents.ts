/** The rows of Claude Code's agent panel. */
import widthOf from "fast-string-width";
import { oneLine } from "../../kernel/text.ts";
import { type Fields, isFields } from "../../kernel/values.ts";
import { fit, GAP } from "./fit.ts";
import { MAX_SUBAGENTS, MIN_DESCRIPTION_COLUMNS } from "./limits.ts";
import { amountAt, textAt } from "./status.ts";

/** A JSON line for each running subagent. Claude Code draws the other tasks itself. */
export function subagentRows(status: Fields, fallbackColumns: number): string[] {
  const columns = amountAt(status, "columns") ?? fallbackColumns;
  const fitted = (text: string, room: number): string => fit([{ text }], room)[0]?.text ?? "";
  const running = (Array.isArray(status.tasks) ? status.tasks : []).filter(isFields)
    .filter((task) => task.status === "running" && textAt(task, "id") && textAt(task, "agentType"));
  return running.slice(0, MAX_SUBAGENTS).map((task) => {
    const type = fitted(oneLine(textAt(task, "agentType")!), columns);
    const description = oneLine(textAt(task, "description") ?? "");
    const room = columns - widthOf(type) - GAP.length;
    const rest = description && room >= MIN_DESCRIPTION_COLUMNS ? GAP + fitted(description, room) : "";
    return JSON.stringify({ id: task.id, content: type + rest });
  });
}
