/** The files that `specify` and `archive` make. */
import { stringify } from "yaml";
import type { Fields } from "../../../kernel/values.ts";
import type { Change, Size } from "./change.ts";
import type { Requirement } from "./requirements.ts";
import { SCHEMA } from "./store.ts";

/** The words that mark template text. */
export const FILL_IN = "FILL IN";
export const FIRST_PACKAGE = "P1";

export interface Outline {
  readonly id: string;
  readonly size: Size;
  readonly capability: string;
  readonly verify: string;
  /** The id of its first requirement. */
  readonly requirement: string;
}

const blank = (what: string): string => `[${FILL_IN}: ${what}]`;

function document(kind: string, fields: Fields, blocks: readonly string[]): string {
  return `---\n${stringify({ schema: SCHEMA, kind, ...fields }, { lineWidth: 0 })}---\n\n${blocks.join("\n\n")}\n`;
}

/** A new change's files, by their names in its folder. */
export function changeFiles({ id, size, capability, verify, requirement }: Outline): Record<string, string> {
  const first = [`### ${requirement}: ${blank("a name")}`, blank("one sentence with MUST or SHOULD")];
  const trivial = size === "trivial";
  const main = document("change", { id, size, status: "draft", verify, ...trivial && { capability } }, [
    `# ${id}`,
    ...["## Why", blank("the problem, and who has it")],
    ...["## Scope", blank("what changes, and what does not")],
    ...trivial ? ["## Requirements", ...first] : [],
  ]);
  const requirements = document("requirements", { capability }, [`# ${capability}`, ...first]);
  const design = document("design", { id }, [
    `# Design of ${id}`,
    ...["## Approach", blank("how it will work, citing file:line")],
    ...["## Alternatives", blank("what was rejected, and why")],
    ...["## Risks", blank("what could go wrong")],
  ]);
  return {
    "change.md": main,
    ...!trivial && { [`requirements/${capability}.md`]: requirements },
    ...size === "large" && { "design.md": design },
  };
}

/** The one package of a trivial or medium change. */
export function onlyPackage(change: Change, requirements: readonly Requirement[]): string {
  const fields = {
    id: FIRST_PACKAGE,
    title: requirements.length === 1 ? requirements[0].name : change.id,
    wave: 1,
    deps: [],
    owns: [],
    satisfies: requirements.map(({ id }) => id),
    verify: change.document.value("verify"),
    agent: "implementer",
    status: "planned",
  };
  return document("package", fields, [
    ...["## Goal", requirements.map(({ id, name }) => `- Meet ${id}: ${name}`).join("\n")],
    ...["## Context", blank("the code that matters, as file:line")],
    ...["## Steps", blank("what to do, in order")],
    ...["## Acceptance", "Each requirement has a test, and the `verify` command exits 0."],
    ...["## Boundaries", "Change only the paths in `owns`."],
  ]);
}

export function emptySpec(capability: string): string {
  return document("spec", { capability }, [`# ${capability}`]);
}
