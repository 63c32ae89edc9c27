import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { earlierCalls } from "./chain.ts";
import { covers } from "./places.ts";
import { located } from "./selection.ts";

/** Content that a call puts in another place. */
export interface Transfer {
  readonly from: string;
  readonly to: string;
  readonly moves: boolean;
}

/** What a call copies, moves or packs into an archive. */
export function transfersOf(call: Call): Transfer[] {
  const packs = call.program === "zip" || call.program === "tar" && /^(-?[a-zA-Z]*c|--create)/.test(call.args[0]?.text);
  if (packs) {
    if (call.hasFlag("-C", "--exclude", "-x")) return [];
    const { operands, values } = call.parse(["-f", "--file"]);
    const [to, ...packed] = [
      ...values("-f", "--file"),
      ...operands.slice(/^(-|$)/.test(call.args[0]?.text) || call.program === "zip" ? 0 : 1),
    ]
      .map((word) => call.path(word));
    return packed.flatMap((from) => from && to ? [{ from, to, moves: false }] : []);
  }
  if (!/^(cp|mv|rsync|git)$/.test(call.program) || call.hasFlag("--exclude")) return [];
  const moves = call.program === "mv" || call.program === "git";
  // A destination that is only known at run time, such as `notes.$(date +%s)`, still holds a copy.
  return writesOf(call).flatMap(({ source, path, target }) =>
    source ? [{ from: source, to: path ?? target.text, moves }] : []
  );
}

/** A test of whether an earlier part of the command puts a file somewhere that the command leaves alone. */
export async function keptEarlier(call: Call, hook: Hook): Promise<(path: string) => boolean> {
  const transfers = (await earlierCalls(call, hook)).filter((earlier) => call.follows(earlier)).flatMap(transfersOf);
  if (transfers.length === 0) return () => false;
  const { calls } = await hook.script();
  const deleted = calls.flatMap(writesOf).flatMap(({ kind, path }) => kind === "delete" && path ? [path] : []);
  const isPutBack = ({ from, to }: Transfer): boolean =>
    calls.flatMap(transfersOf).some((back) => back.from === to && back.to === from);
  const kept = transfers.filter((copy) =>
    copy.moves || !deleted.some((path) => covers(path, copy.to)) || isPutBack(copy)
  )
    .map(({ from }) => located(from, hook));
  return (path) => kept.some((from) => covers(from, path));
}
