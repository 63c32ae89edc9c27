/** The rule about files whose content is replaced. */
import { basename, join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { rule } from "../../kernel/rule.ts";
import type { Call, Write } from "../../kernel/shell/script.ts";
import { copyOperands, writesOf } from "../../kernel/shell/writes.ts";
import { earlierCalls, typedName } from "./chain.ts";
import { MAX_COMPARED_BYTES } from "./limits.ts";
import { madeRecord } from "./made.ts";
import { destinationOf, inputsOf } from "./makings.ts";
import { isScratch, isWithin } from "./places.ts";
import { expandGlob, located, type Selection } from "./selection.ts";

/** These say something about a file, and pass on none of its text. */
const DESCRIBES = /^(wc|ls|stat|file|du|find|git|\w+sum)$/;

/** The existing files that one write replaces. */
function replacedBy(write: Write, call: Call, earlier: readonly Call[], hook: Hook): Selection[] {
  const { files } = hook.world;
  // These two replace a link, and the others write through it.
  const renames = /^(mv|ln)$/.test(call.program);
  const sources = write.source?.includes("*") ? expandGlob(write.source, hook) : [write.source];
  const paths = write.path === null ? [] : write.target.glob ? expandGlob(write.path, hook) : [write.path];
  return paths.flatMap((path) => sources.map((source) => ({ path, source }))).flatMap(
    ({ path, source }): Selection[] => {
      const nameInFolder = write.nameInFolder && source ? basename(source) : write.nameInFolder;
      const root = located(destinationOf({ ...write, path, nameInFolder }, hook)!, hook, !renames);
      const kind = files.stat(root)?.kind;
      if (kind === "file") {
        return isHarmless(write, source, root, earlier, hook) || quotesItself(call, root, hook)
          ? []
          : [{ root, deep: false }];
      }
      if (kind !== "folder" || !source || !write.recursive || renames) return [];
      const { excluded } = copyOperands(call);
      const counterpart = (file: string): string => join(source, file.slice(root.length));
      const picks = (file: string): boolean =>
        !excluded(file.slice(root.length)) && files.stat(counterpart(file))?.kind === "file" &&
        !isHarmless(write, counterpart(file), file, earlier, hook);
      return [{ root, deep: true, picks, skips: (folder) => !files.stat(counterpart(folder)) }];
    },
  ).filter(({ root }) => !isScratch(root, hook));
}

/** Whether the new content keeps the old: it is the same, or was made from it, as in `jq … a > b && mv b a`. */
function isHarmless(write: Write, source: string | null, path: string, earlier: readonly Call[], hook: Hook): boolean {
  const { files } = hook.world;
  const size = files.stat(path)?.size;
  if (source === null) {
    const old = size && size <= (write.text?.length ?? 0) ? files.read(path, MAX_COMPARED_BYTES)?.trim() : null;
    return Boolean(old && write.text?.includes(old));
  }
  const isMadeFromIt = (maker: Call): boolean =>
    !DESCRIBES.test(maker.program) && writesOf(maker).some((made) => made.path && isWithin(source, made.path)) &&
    inputsOf(maker).some((input) =>
      isWithin(path, files.realPath(input)) && (maker.program === "cp" || files.realPath(input) === path)
    );
  if (
    earlier.some(isMadeFromIt) || madeRecord(files.realPath(source), hook)?.from.some((from) => isWithin(path, from))
  ) return true;
  const text = size === files.stat(source)?.size ? files.read(path, MAX_COMPARED_BYTES) : null;
  // Bytes that are no text all read alike.
  return text !== null && !text.includes("\uFFFD") && text === files.read(source, MAX_COMPARED_BYTES);
}

/** `echo "$(jq . a)" > a` has read the file before the redirect empties it. A pipeline has not. */
function quotesItself(call: Call, path: string, { world }: Hook): boolean {
  const sources = [...call.args, ...call.stdin && !call.pipedFrom ? [call.stdin] : []].flatMap(({ from }) => from);
  return /^(echo|printf|cat)$/.test(call.program) &&
    sources.flatMap(inputsOf).some((input) => world.files.realPath(input) === path);
}

/** `sed … "$f" > "$f.new" && mv "$f.new" "$f"` rewrites each file from itself, whatever the words stand for. */
function putsBackRewrite({ target }: Write, call: Call, earlier: readonly Call[]): boolean {
  const sources = call.program === "cat"
    ? call.operands()
    : /^(mv|cp)$/.test(call.program)
    ? copyOperands(call).sources
    : [];
  const holders = new Set([target.text]);
  const reads = ({ args, redirects, pipedFrom }: Call): boolean =>
    [...args, ...redirects.flatMap((redirect) => redirect.operator === "<" ? redirect.target : [])]
      .some(({ text }) => holders.has(text)) || pipedFrom !== null && reads(pipedFrom);
  for (const maker of earlier) {
    if (maker.cwd !== call.cwd || maker.output !== null || DESCRIBES.test(maker.program) || !reads(maker)) continue;
    const made = writesOf(maker).filter(({ kind }) => kind === "replace" || kind === "append").map(({ target }) =>
      target
    );
    for (const { text } of [...made, ...maker.parse(["-o"]).values("-o")]) holders.add(text);
  }
  return sources.some(({ text }) => text !== target.text && holders.has(text));
}

export const RULES = [
  rule<Call>({
    id: "files/overwrite",
    outcome: "ask",
    finds: "A redirect, `tee`, `truncate`, `cp`, `mv` or `rsync` that replaces a file which holds unsaved work.",
    why: "The old content is gone as surely as after a delete.",
    instead: "Append with `>>`, change the file in place, or copy it first in the same command.",
    example: "echo TODO > notes.txt",
    async check(call, hook) {
      const earlier = await earlierCalls(call, hook);
      // `git mv` refuses to overwrite unless it is forced.
      const writes = writesOf(call).filter(({ kind, source, path }) =>
        kind === "replace" && !(source && call.program === "git" && !call.hasFlag("-f", "--force")) &&
        !call.absent.includes(path ?? "")
      ).filter((write) => !putsBackRewrite(write, call, earlier));
      let selections = writes.flatMap((write) => replacedBy(write, call, earlier, hook));
      for (const { target } of writes.filter(({ target }) => target.from.length > 0)) {
        selections.push(...(await import("./listings.ts")).fedBy(target, call, false, hook) ?? []);
      }
      // A project's own script may write its generated files again and again.
      if (call.file) {
        selections = selections.filter(({ root }) => !isWithin(root, hook.world.files.realPath(hook.project.root())));
      }
      if (selections.length === 0) return;
      const { listPaths, lossesOf } = await import("./losses.ts");
      const { files } = await lossesOf(selections, call, hook);
      if (files.length > 0) {
        return `${typedName(call)} would overwrite work that no commit holds, in ${listPaths(files, hook)}.`;
      }
    },
  }),
];
