import type { Hook } from "../../kernel/hook.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { earlierCalls, sourcesOf } from "./chain.ts";
import { MAX_GIVEN_BYTES } from "./limits.ts";

/** The text of a file when a call's turn comes, which the command itself may write first. Null when it is not known. */
export async function textOf(word: Word, call: Call, hook: Hook): Promise<string | null> {
  const path = call.path(word);
  if (path === null) return null;
  const written = (await earlierCalls(call, hook)).flatMap(writesOf).findLast((write) => write.path === path);
  if (written) return written.text;
  return hook.world.files.stat(path)?.kind === "file" ? hook.world.files.read(path, MAX_GIVEN_BYTES) : null;
}

/** What a call reads on its standard input: text in the command, or files that are redirected or piped in. */
export async function inputOf(call: Call, hook: Hook): Promise<string[]> {
  // The files of `docker exec -i db psql < a.sql` are on this machine.
  let local = call;
  while (local.remote && local.parent) local = local.parent;
  const files = [
    ...local.redirects.filter(({ operator }) => operator === "<").map(({ target }) => textOf(target, local, hook)),
    ...sourcesOf([call.stdin]).filter(({ program }) => program === "cat")
      .flatMap((cat) => cat.operands().map((word) => textOf(word, cat, hook))),
  ];
  // In `psql < <(echo …)`, the input is known only through the call that prints it.
  const printed = call.stdin?.text.startsWith("< <(") ? call.stdin.from.map(({ output }) => output) : [];
  return [call.stdin?.text, ...printed, ...await Promise.all(files)].flatMap((text) => text ?? []);
}
