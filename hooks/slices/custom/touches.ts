/** The paths that a tool call changes or names. */
import { basename } from "pathe";
import { filePathOf } from "../../kernel/edit.ts";
import type { Hook } from "../../kernel/hook.ts";
import { pathIn } from "../../kernel/shell/call.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { textOf } from "../../kernel/values.ts";
import { pathsOf } from "../floor/api.ts";

export interface Touch {
  readonly path: string;
  readonly writes: boolean;
  /** Whether it takes all that a folder holds. */
  readonly deep: boolean;
}

/** Of one call of a command, or with null, of a file tool's call. */
export async function touchesOf(call: Call | null, hook: Hook<"PreToolUse">): Promise<Touch[]> {
  const { event, world: { files } } = hook;
  if (!call) {
    const path = filePathOf(event) ?? pathIn(event.cwd, textOf(event.tool_input.path) ?? ".");
    return path ? [{ path, writes: !/^(Read|Grep)$/.test(event.tool_name), deep: false }] : [];
  }
  const touches: Touch[] = [];
  for (const { path, target, kind, recursive, nameInFolder } of writesOf(call)) {
    for (const each of path === null ? [] : target.glob ? await pathsOf(path, hook) : [path]) {
      const isInto = nameInFolder !== null && files.stat(each)?.kind === "folder";
      touches.push({
        path: isInto ? `${each}/${basename(nameInFolder)}` : each,
        writes: true,
        deep: recursive && kind !== "replace",
      });
    }
  }
  // These print their arguments, and open none of them.
  const words = /^(echo|printf)$/.test(call.program) ? [] : call.args;
  for (const word of words) {
    const path = word.known ? call.path(word.text.replace(/^-[^=]*=?/, "")) : null;
    for (const each of path === null ? [] : word.glob ? await pathsOf(path, hook) : [path]) {
      touches.push({ path: each, writes: false, deep: false });
    }
  }
  return touches.concat(call.redirects.flatMap(({ path }) => path ? [{ path, writes: false, deep: false }] : []));
}
