/** Finds a work tree's state file. The Markdown parser is loaded only where there is one. */
import { resolve } from "pathe";
import { LineError } from "../../kernel/line_error.ts";
import type { Scope } from "../../kernel/scope.ts";
import { oneLine, shortPath } from "../../kernel/text.ts";
import { messageOf } from "../../kernel/values.ts";
import { MAX_FIELD_CHARS, MAX_STATE_BYTES } from "./limits.ts";
import { options } from "./options.ts";
import type { Workflow } from "./parse_state.ts";

/** A state file has a workflow, or a sentence that says why it cannot be understood. */
export type State =
  & { readonly name: string }
  & (
    | { readonly workflow: Workflow; readonly fault?: undefined }
    | { readonly workflow?: undefined; readonly fault: string }
  );

export function statePath({ config }: Scope, root: string): string {
  return resolve(root, config.values(options).stateFile);
}

/** The state of the work tree at `root`, or null without a state file. Messages name the file from `from`. */
export async function readState(scope: Scope, root: string, from = root): Promise<State | null> {
  const path = statePath(scope, root);
  const name = oneLine(shortPath(path, from), 300);
  try {
    const info = scope.world.files.stat(path);
    if (!info) return null;
    const text = scope.world.files.read(path, MAX_STATE_BYTES);
    if (text === null) {
      throw new Error(info.kind === "file" ? `it is over ${MAX_STATE_BYTES / 1024} KiB` : "it is not a file");
    }
    return { name, workflow: (await import("./parse_state.ts")).parseState(text) };
  } catch (error) {
    const place = error instanceof LineError ? `${name}, line ${error.line}` : name;
    return { name, fault: `Cannot understand ${place}: ${oneLine(messageOf(error))}.` };
  }
}

/** `Workflow: … | Phase: … | Next: …` */
export function reminderLine({ command, phase, nextStep }: Workflow): string {
  const [first, second, third] = [command, phase, nextStep].map((value) => oneLine(value, MAX_FIELD_CHARS) || "-");
  return `Workflow: ${first} | Phase: ${second} | Next: ${third}`;
}
