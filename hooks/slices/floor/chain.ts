import { basename } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { redact } from "../../kernel/redact.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { code } from "../../kernel/text.ts";
import { INTERPRETER } from "./file_categories.ts";

const MAX_SHOWN_WORDS = 20;

/** The local calls that come before this one in its command. `call.follows(earlier)` says which have surely run. */
export async function earlierCalls(call: Call, hook: Hook): Promise<Call[]> {
  const { calls } = await hook.script();
  // A call that was found in inline code is not in the list, but the interpreter that runs it is.
  let listed: Call | null = call;
  while (listed && !calls.includes(listed)) listed = listed.parent;
  return calls.slice(0, listed ? calls.indexOf(listed) : 0).filter(({ remote }) => !remote);
}

/** After `cd missing; rm -r *`, the shell is still where it was. */
export function cwdOf({ cwd, cwdIfCdFails }: Call, earlier: readonly Call[], hook: Hook): string | null {
  if (cwd === null || cwdIfCdFails === null || hook.world.files.stat(cwd)) return cwd;
  const mayMake = (maker: Call): boolean =>
    /^(mktemp|tar|unzip)$/.test(maker.program) ||
    !/^(cd|pushd|rm|ls)$/.test(maker.program) && maker.args.some(({ text }) => text.includes(basename(cwd)));
  return earlier.some(mayMake) ? cwd : cwdIfCdFails;
}

/** What a message calls a call: its program, and the script or interpreter that it was found in. */
export function typedName({ program, file, wrappers, redirects }: Call, text = program): string {
  const interpreter = wrappers.findLast((wrapper) => INTERPRETER.test(wrapper));
  const name = interpreter
    ? `The code given to ${code(interpreter)}`
    : program === "" && redirects.length > 0
    ? "The redirect"
    : code(text);
  return file ? `${name} in ${code(basename(file))}` : name;
}

/** Like `typedName`, with the call's arguments. */
export function typedCall(call: Call): string {
  return typedName(
    call,
    redact([call.program, ...call.args.slice(0, MAX_SHOWN_WORDS).map(({ text }) => text)].join(" ")),
  );
}

/** The calls whose output reaches these words, through pipes and substitutions, nearest first. */
export function sourcesOf(words: readonly (Pick<Word, "from"> | null | undefined)[]): Call[] {
  const sources = new Set(words.flatMap((word) => word?.from ?? []));
  for (const { args, stdin } of sources) {
    for (const word of [...args, stdin]) for (const source of word?.from ?? []) sources.add(source);
  }
  return [...sources];
}

/** Works a thing out once for all the rules that look at a call. The key dies with its event, so nothing outlives that. */
export function oncePerCall<T>(find: (call: Call, hook: Hook) => T): (call: Call, hook: Hook) => T {
  const found = new WeakMap<Call, T>();
  return (call, hook) => {
    if (!found.has(call)) found.set(call, find(call, hook));
    return found.get(call)!;
  };
}
