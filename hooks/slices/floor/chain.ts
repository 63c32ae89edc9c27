import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";

/** The local calls that come before this one in its command. `call.follows(earlier)` says which have surely run. */
export async function earlierCalls(call: Call, hook: Hook): Promise<Call[]> {
  const { calls } = await hook.script();
  // A call that was found in inline code is not in the list, but the interpreter that runs it is.
  let listed: Call | null = call;
  while (listed && !calls.includes(listed)) listed = listed.parent;
  return calls.slice(0, listed ? calls.indexOf(listed) : 0).filter(({ remote }) => !remote);
}
