/** Which segments go in which row. */
import type { Scope } from "../../kernel/scope.ts";
import { MAX_ROWS } from "./limits.ts";
import { options } from "./options.ts";
import { type OwnSegment, SEGMENTS } from "./segments.ts";

export function layoutOf({ slices, config }: Scope): OwnSegment[][] {
  const { rows, hide } = config.values(options);
  const hidden = hide.map((name) => name.toLowerCase());
  const shown = [...SEGMENTS, ...slices.flatMap(({ name, segments }) => segments && config.isOn(name) ? segments : [])]
    .filter(({ name }) => !hidden.includes(name))
    .sort((a, b) => a.place - b.place);
  if (rows.length === 0) return [1, 2, 3].map((number) => shown.filter(({ row }) => row === number));
  return rows.slice(0, MAX_ROWS).map((row) =>
    row.flatMap((wanted) => shown.filter(({ name }) => name === wanted.toLowerCase()))
  );
}

/** What is wrong with the config's layout, a sentence each. */
export function layoutProblems({ slices, config }: Scope): string[] {
  const { rows, hide } = config.values(options);
  const names = [...SEGMENTS, ...slices.flatMap(({ segments = [] }) => segments)].map(({ name }) => name);
  const unknown = [...rows.flat(), ...hide].filter((name) => !names.includes(name.toLowerCase()));
  return [
    ...rows.length > MAX_ROWS ? [`statusline.rows has ${rows.length} rows, and only ${MAX_ROWS} are drawn.`] : [],
    ...unknown.map((name) => `The status line has no segment ${JSON.stringify(name)}. It has ${names.join(", ")}.`),
  ];
}
