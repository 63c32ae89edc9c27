import { basename } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { code } from "../../kernel/text.ts";
import { INTERPRETER } from "./file_categories.ts";

/** The local calls that come before this one in its command. `call.follows(earlier)` says which have surely run. */
export async function earlierCalls(call: Call, hook: Hook): Promise<Call[]> {
  const { calls } = await hook.script();
  // A call that was found in inline code is not in the list, but the interpreter that runs it is.
  let listed: Call | null = call;
  while (listed && !calls.includes(listed)) listed = listed.parent;
  return calls.slice(0, listed ? calls.indexOf(listed) : 0).filter(({ remote }) => !remote);
}

/** What a message calls a call: its program, and the script or interpreter that it was found in. */
export function typedName({ program, file, wrappers, redirects }: Call): string {
  const interpreter = wrappers.findLast((wrapper) => INTERPRETER.test(wrapper));
  const name = interpreter
    ? `The code given to ${code(interpreter)}`
    : program === "" && redirects.length > 0
    ? "The redirect"
    : code(program);
  return file ? `${name} in ${code(basename(file))}` : name;
}
