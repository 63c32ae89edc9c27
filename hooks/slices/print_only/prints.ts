/** Which lines of which files a command prints, when that is all it does. */
import type { Call, Word } from "../../kernel/shell/script.ts";

/** Picks a first and a last line, counted from 1, out of so many. */
type Pick = (lines: number) => [first: number, last: number];

export interface Print {
  readonly path: string;
  /** The filters of its pipeline, in order. */
  readonly picks: readonly Pick[];
}

const ALL: Pick = (lines) => [1, lines];

/** Null when any part does more than print. */
export function printsOf(calls: readonly Call[]): Print[] | null {
  const printed = new Map<Call, Print[]>();
  for (const call of calls) {
    if (call.program === "cd") continue;
    const filter = isPlain(call) && filterOf(call);
    if (!filter) return null;
    if (call.pipedFrom) {
      const input = printed.get(call.pipedFrom);
      if (input?.length !== 1 || filter.files.length > 0) return null;
      printed.delete(call.pipedFrom);
      printed.set(call, [{ ...input[0], picks: [...input[0].picks, filter.pick] }]);
      continue;
    }
    const paths = filter.files.map((word) => word.glob ? null : call.path(word));
    // sed numbers the lines of all its files as one.
    if (paths.length === 0 || paths.includes(null) || call.program === "sed" && paths.length > 1) return null;
    printed.set(call, paths.map((path) => ({ path: path!, picks: [filter.pick] })));
  }
  return [...printed.keys()].some(({ captured }) => captured) ? null : [...printed.values()].flat();
}

/** The lines that are printed of a file of so many. */
export function rangeOf({ picks }: Print, lines: number): [first: number, last: number] {
  return picks.reduce<[number, number]>(([first, last], pick) => {
    const [from, to] = pick(last - first + 1);
    return [first + Math.max(from, 1) - 1, Math.min(last, first + to - 1)];
  }, [1, lines]);
}

/** Under `sudo` or `ssh`, a command reaches what Read cannot. */
function isPlain({ wrappers, remote, file, redirects, args }: Call): boolean {
  return wrappers.length === 0 && !remote && file === null && args.every(({ known }) => known) &&
    redirects.every(({ descriptor }) => descriptor === 2);
}

function filterOf(call: Call): { pick: Pick; files: Word[] } | null {
  const options = call.args.map(({ text }) => text).filter((text) => text.startsWith("-") && text !== "--");
  const takesOnly = (pattern: RegExp): boolean => options.every((option) => pattern.test(option));
  if (call.program === "sed") {
    const [script, ...files] = call.operands();
    const [, from, to = from] = /^(\d+)(?:,(\+?\d+|\$))?p$/.exec(script?.text ?? "") ?? [];
    if (!from || !call.hasFlag("-n", "--quiet") || !takesOnly(/^(-n|-n?e|--quiet)$/)) return null;
    const last = to === "$" ? Infinity : Number(to) + (to[0] === "+" ? Number(from) : 0);
    return { pick: () => [Number(from), last], files };
  }
  if (call.program !== "head" && call.program !== "tail") {
    return takesOnly(/^(-n|-ba|-p|--number|--plain)$/) ? { pick: ALL, files: call.operands() } : null;
  }
  const { operands: files, values } = call.parse(["-n", "--lines"]);
  const amount = values("-n", "--lines").at(-1)?.text ?? options[0]?.slice(1) ?? "10";
  if (!takesOnly(/^(-\d+|-n\+?\d*|--lines(=.*)?)$/) || !/^\+?\d+$/.test(amount)) return null;
  const n = Number(amount);
  if (call.program === "head") return { pick: () => [1, n], files };
  return { pick: (lines) => [amount[0] === "+" ? n : lines - n + 1, lines], files };
}
