/** Shell code that stands in for what a call does, so that any rule can judge it. */
import type { Hook } from "../../kernel/hook.ts";
import { readBash } from "../../kernel/shell/read.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { shellQuote } from "../../kernel/text.ts";
import { UNKNOWN } from "./inline_values.ts";

/** The calls of some shell code, as if `starter` had started them. */
export function callsUnder(starter: Call, code: string, hook: Hook, read = readBash): Call[] {
  const { program, cwd, remote, file } = starter;
  const home = remote ? "~" : hook.world.env.places().home;
  const { calls } = read(code, { cwd: cwd ?? "", home, env: () => null, readScript: () => null });
  for (const call of calls) {
    Object.assign(call, { file, span: null, parent: call.parent ?? starter, remote: remote || call.remote });
    call.wrappers = [...starter.wrappers, program, ...call.wrappers];
  }
  return calls;
}

/** A value as a shell word. In a path, `~` and wildcards keep their meaning. */
export function quoted(value: string, isPath: boolean): string {
  const word = shellQuote(value).replaceAll(UNKNOWN, `'"\${value}"'`);
  return isPath ? word.replace(/^'~(?=\/|'$)/, `"$HOME"'`).replace(/\*+/g, "'$&'") : word;
}
