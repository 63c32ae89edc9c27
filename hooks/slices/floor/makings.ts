/** Works out which files a shell command will make. */
import { join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call, Write } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { MAX_MADE_PATHS } from "./limits.ts";
import { expectMade, madeRecord, type Making, stampOf } from "./made.ts";
import { covers, isWithin } from "./places.ts";

/** The paths that a call, or the pipeline before it, names as input. */
export function inputsOf(call: Call): string[] {
  const redirected = call.redirects.flatMap(({ operator, path }) => operator === "<" && path ? [path] : []);
  const named = call.output === null
    ? call.args.flatMap((word) => /^-|\s/.test(word.text) ? [] : call.path(word) ?? [])
    : [];
  return [...named, ...redirected, ...call.pipedFrom ? inputsOf(call.pipedFrom) : []];
}

/** Where a write lands: `cp a b` writes b/a when b is a folder. */
export function destinationOf({ path, nameInFolder }: Write, { world }: Hook): string | null {
  return path && nameInFolder && world.files.stat(path)?.kind === "folder" ? join(path, nameInFolder) : path;
}

/** Notes the paths that these calls create, replace with text of the agent's own, or change while they are its own. */
export function expectFromCommand(calls: readonly Call[], hook: Hook<"PreToolUse">): void {
  const { files } = hook.world;
  const makings = new Map<string, Making>();
  const movedIn: string[] = [];
  for (const call of calls.slice(0, MAX_MADE_PATHS)) {
    const note = (given: string | null, sources: () => readonly string[], isNewText = false): void => {
      if (given === null || makings.size >= MAX_MADE_PATHS || /[*?]/.test(given)) return;
      const path = files.realPath(given);
      const own = madeRecord(path, hook);
      if (!own && !isNewText && files.stat(path)) return;
      const from = sources().slice(0, MAX_MADE_PATHS).map((source) => files.realPath(source))
        .filter((source) => source !== path && files.stat(source));
      makings.set(path, { path, from: [...new Set([...own?.from ?? [], ...from])], before: stampOf(path, hook) });
    };
    for (const write of writesOf(call)) {
      const { kind, source, text } = write;
      if (kind === "delete" || kind === "move") continue;
      const path = destinationOf(write, hook);
      const moves = source !== null && /^(mv|git)$/.test(call.program);
      // A file that was moved is as old as it ever was.
      if (moves && madeRecord(files.realPath(source), hook)?.from.length !== 0) {
        movedIn.push(files.realPath(path ?? "/"));
      } else note(path, () => moves ? [] : source ? [source] : inputsOf(call), kind === "replace" && text !== null);
    }
    const outputs = call.parse(["-o", "--output", "--out", "--outfile"]).values("-o", "--output", "--out", "--outfile");
    for (const word of /^(mkdir|touch)$/.test(call.program) ? call.operands(["-m", "-t", "-d", "-r"]) : outputs) {
      note(call.path(word), () => []);
    }
  }
  // What is copied into a new folder makes the folder depend on it too.
  const all = [...makings.values()];
  const kept = all.filter(({ path }) => !movedIn.some((moved) => covers(path, moved))).map((making) => ({
    ...making,
    from: [...new Set(all.filter(({ path }) => isWithin(path, making.path)).flatMap(({ from }) => from))],
  }));
  expectMade(kept, hook);
}
