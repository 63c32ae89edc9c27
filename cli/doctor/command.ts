import { type Cli, command, JSON_FLAG } from "../../hooks/kernel/command.ts";
import type { Colors } from "../../hooks/kernel/ports/terminal.ts";
import { table } from "../../hooks/kernel/table.ts";
import { count, listOf, oneLine, printable } from "../../hooks/kernel/text.ts";
import type { Fields } from "../../hooks/kernel/values.ts";
import { claudettoCall } from "../../hooks/slices/setup/installed.ts";
import { exitFault, openRange, type Range, type Shot } from "./fire.ts";
import { fail, ok, type Remark, warn } from "./remark.ts";
import { residentRemarks } from "./resident.ts";
import { findSources, type Source, type Sources } from "./sources.ts";
import { configRemarks, installRemarks, versionRemarks } from "./surroundings.ts";

interface Tried {
  readonly source: Source;
  readonly shots: readonly Shot[];
}

export default command({
  details:
    "Starts each installed hook with a real payload, as the settings spell it, and checks what lies around it.\n" +
    "It exits 1 if anything needs a fix.",
  flags: JSON_FLAG,
  reportsConfig: true,
  async run(cli, { json }): Promise<number> {
    const found = findSources(cli);
    const versions = versionRemarks(cli);
    const { tried, statusLine } = await tryAll(cli, found);

    const remarks = [
      ...tried.flatMap(faultsOf),
      ...installRemarks(cli, found),
      ...residentRemarks(cli, found),
      ...statusLine,
      ...await configRemarks(cli),
      ...await versions,
    ];
    const healthy = !remarks.some(({ level }) => level === "fail");
    const hooks = tried.flatMap(({ source, shots }) => shots.map((shot) => ({ file: source.path, ...shot })));
    if (json) cli.terminal.json({ healthy, hooks, remarks });
    else cli.terminal.print(report(tried, remarks, cli.terminal.colors));
    return healthy ? 0 : 1;
  },
});

/** One at a time, so that each one's time is its own. */
async function tryAll(cli: Cli, found: Sources): Promise<{ tried: Tried[]; statusLine: Remark[] }> {
  const range = await openRange(cli, found);
  try {
    const tried: Tried[] = [];
    for (const source of found.sources.filter(({ hooks }) => hooks.length > 0)) {
      const shots: Shot[] = [];
      for (const hook of source.hooks) {
        cli.terminal.progress(`Trying ${hook.event}`);
        shots.push(await range.fire(source, hook));
      }
      tried.push({ source, shots });
    }
    return { tried, statusLine: await tryStatusLine(range, found) };
  } finally {
    await range[Symbol.asyncDispose]();
  }
}

async function tryStatusLine(range: Range, { sources }: Sources): Promise<Remark[]> {
  const source = sources.findLast(({ value }) => value.statusLine);
  if (!source || claudettoCall(source.value.statusLine)?.[1] !== "statusline") return [];
  const exit = await range.run(source, source.value.statusLine as Fields, { session_id: "doctor" });
  if (typeof exit === "string") return [];
  const fault = exitFault(exit);
  return [
    fault
      ? fail(`The status line fails: ${fault}.`, source.fix)
      : ok(`The status line draws in ${Math.round(exit.ms)} ms.`),
  ];
}

/** A moved binary fails every hook, and is one fault. */
function faultsOf({ source, shots }: Tried): Remark[] {
  const grouped = (pick: (shot: Shot) => string | undefined): [string, string][] =>
    [...new Set(shots.flatMap((shot) => pick(shot) ?? []))].map((
      why,
    ) => [listOf([...new Set(shots.filter((shot) => pick(shot) === why).map(({ event }) => event))]), why]);
  return [
    ...grouped(({ fault }) => fault).map(([events, why]) => fail(`${events} in ${source.path}: ${why}.`, source.fix)),
    ...grouped(({ skipped }) => skipped).map(([events, why]) =>
      warn(`Did not start ${events}: ${why}.`, `Read ${source.path}, and run \`claudetto setup --trust\`.`)
    ),
  ];
}

function report(tried: readonly Tried[], remarks: readonly Remark[], colors: Colors): string {
  const signs = { ok: colors.green("✓"), note: colors.dim("·"), warn: colors.yellow("!"), fail: colors.red("✗") };
  const tables = tried.map(({ source, shots }) => {
    const rows = shots.map(({ event, matcher, type, ms, answer, fault, skipped }) => [
      fault ? signs.fail : skipped ? signs.warn : signs.ok,
      oneLine(event, 30),
      colors.dim(oneLine(matcher ?? "", 36)),
      ms === undefined ? "" : `${ms} ms`,
      `${fault ? "failed" : answer ?? "not started"}${type === "mcp_tool" ? colors.dim(" (resident)") : ""}`,
    ]);
    return `${colors.bold(printable(source.path))}\n${table(rows, { right: [3], indent: 2 })}`;
  });
  // What needs doing comes last, where the eye lands.
  const order = Object.keys(signs);
  const lines = remarks.toSorted((a, b) => order.indexOf(a.level) - order.indexOf(b.level))
    .map(({ level, text, fix }) => `${signs[level]} ${printable(text)}${fix ? `\n  Fix: ${printable(fix)}` : ""}`);
  const failures = remarks.filter(({ level }) => level === "fail").length;
  return [...tables, lines.join("\n"), failures > 0 ? `${count(failures, "problem")} to fix.` : "claudetto is working."]
    .join("\n\n");
}
