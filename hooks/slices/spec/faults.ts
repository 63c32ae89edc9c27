/** What is wrong with a change's files, each as `file: fault`. The gates and `validate` share these. */
import { code } from "../../kernel/text.ts";
import { cyclesOf, overlapsOf } from "./graph.ts";
import { pathFault } from "./owns.ts";
import { bracketsIn, type Change, type Package, packageNamed, SIZES } from "./store/change.ts";
import { type Document, readDocument } from "./store/document.ts";
import { isOpen } from "./store/log.ts";
import {
  names,
  nextRequirementId,
  type Requirement,
  type Requirements,
  takenRequirements,
} from "./store/requirements.ts";
import { isTitled, sectionsOf } from "./store/sections.ts";
import { ARCHIVE, isId, sameId, SCHEMA, type Store } from "./store/store.ts";
import { FILL_IN } from "./store/templates.ts";

type Maybe = string | false | undefined;

const PACKAGE_SECTIONS = ["Goal", "Context", "Steps", "Acceptance", "Boundaries"];

function inFile({ file }: Document, faults: readonly Maybe[]): string[] {
  return faults.flatMap((fault) => fault ? [`${file}: ${fault}`] : []);
}

/** The faults of a file whose keys must have these values, and that must have these sections. */
function shapeFaults(document: Document, values: Record<string, string>, sections: readonly string[] = []): string[] {
  if (document.fault) return [document.fault];
  const found = sectionsOf(document);
  const keys = Object.entries({ schema: String(SCHEMA), ...values }).map(([key, wanted]) => {
    const value = document.value(key);
    return !sameId(value, wanted) && `\`${key}\` is ${value ? code(value) : "missing"}, and should be \`${wanted}\``;
  });
  const missing = sections.map((name) =>
    !found.some(({ title, text }) => isTitled(title, name) && text) && `the section \`## ${name}\` is missing or empty`
  );
  return [...inFile(document, [...keys, ...missing]), ...bracketsIn(document.file, document.text, FILL_IN)];
}

/** In `change.md`, `design.md` and the front matter of the requirements. */
export function documentFaults(store: Store, { id, dir, size, document }: Change): string[] {
  const sized = document.fault || SIZES.some((size) => sameId(size, document.value("size")));
  return [
    ...shapeFaults(document, { kind: "change", id }, ["Why", "Scope"]),
    ...inFile(document, [!sized && `\`size\` should be one of ${SIZES.join(", ")}`]),
    ...size === "large" ? shapeFaults(readDocument(store, `${dir}/design.md`), { kind: "design", id }) : [],
    ...store.documents(`${dir}/requirements`).flatMap(({ file, stem }) =>
      shapeFaults(readDocument(store, file), { kind: "requirements", capability: stem })
    ),
  ];
}

/** Each requirement whose number an earlier one has, or one of `taken`. */
export function clashes(own: readonly Requirement[], taken: readonly Requirement[]): string[] {
  const first = new Map(taken.map((requirement) => [requirement.id, requirement]));
  return own.flatMap((requirement) => {
    const earlier = first.get(requirement.id);
    if (!earlier) first.set(requirement.id, requirement);
    return earlier ? [`${requirement.place}: ${requirement.id} is already used at ${earlier.place}`] : [];
  });
}

export function requirementFaults(store: Store, change: Change, { found, faults }: Requirements): string[] {
  if (found.length + faults.length === 0) return [`${change.dir}: it has no requirement`];
  const used = clashes(found, change.dir.startsWith(`${ARCHIVE}/`) ? [] : takenRequirements(store, change));
  const free = used.length > 0 && nextRequirementId(store);
  const unwritten = found.flatMap(({ id, name, text, place }) => {
    if (bracketsIn("", name + text, FILL_IN).length > 0) return [`${place}: ${id} is still template text`];
    return /\b(must|should)\b/i.test(text) ? [] : [`${place}: ${id} has no sentence with MUST or SHOULD`];
  });
  return [...faults, ...used.map((fault) => `${fault}; ${free} is free`), ...unwritten];
}

/** Each requirement that no package satisfies, and each entry of `satisfies` that names none. */
export function coverageFaults({ packages }: Change, requirements: readonly Requirement[]): string[] {
  const live = packages.filter(({ state }) => state !== "canceled");
  const entries = live.flatMap(({ satisfies }) => satisfies);
  return [
    ...requirements.filter((requirement) => !entries.some((entry) => names(entry, requirement)))
      .map(({ id, place }) => `${place}: ${id} is in no package's \`satisfies\``),
    ...live.flatMap(({ document, satisfies }) =>
      inFile(
        document,
        satisfies.filter((entry) => !requirements.some((requirement) => names(entry, requirement)))
          .map((entry) => `it satisfies ${code(entry)}, which is no requirement of this change`),
      )
    ),
  ];
}

function faultsOfPackage(change: Change, { id, document, title, wave, deps, owns, verify }: Package): string[] {
  const shape = shapeFaults(document, { kind: "package", id }, PACKAGE_SECTIONS);
  if (document.fault) return shape;
  const depFault = (name: string): Maybe => {
    const dep = packageNamed(change, name);
    if (!dep) return `it depends on ${code(name)}, which is no package`;
    if (dep.state === "canceled") return `it depends on ${dep.id}, which is canceled`;
    return dep.wave > wave && `it depends on ${dep.id}, which is in a later wave`;
  };
  return shape.concat(inFile(document, [
    !title && "`title` is empty",
    !/^[1-9]\d{0,5}$/.test(document.value("wave")) && "`wave` should be a whole number from 1",
    !verify && "`verify` should be one command",
    owns.length === 0 && "`owns` is empty",
    ...owns.map((path) => pathFault(path) && `${code(path)} in \`owns\` ${pathFault(path)}`),
    ...deps.map(depFault),
  ]));
}

/** In the packages that are still open. */
export function packageFaults(store: Store, change: Change): string[] {
  const folder = `${change.dir}/packages`;
  const files = store.documents(folder);
  const misnamed = files.filter(({ file, stem }) => !isId(stem) || packageNamed(change, stem)?.file !== file);
  return [
    ...change.packages.length === 0 ? [`${folder}: it has no package`] : [],
    ...misnamed.map(({ file }) => `${file}: its name is not an id of its own`),
    ...change.packages.filter(({ state }) => isOpen(state)).flatMap((pack) => faultsOfPackage(change, pack)),
    ...cyclesOf(change).map((cycle) => `${folder}: the deps go in a circle: ${cycle.join(" → ")}`),
    ...overlapsOf(change).filter(({ first, second }) => first.wave === second.wave).map(({ first, second, path }) =>
      `${first.document.file}: ${code(path)} overlaps what ${second.id} owns, and both are in wave ${first.wave}`
    ),
  ];
}

/** Each `status` that differs from the log. */
export function statusFaults(change: Change): string[] {
  return [change, ...change.packages].flatMap(({ document, state }) => {
    const copy = document.value("status");
    const differs = !document.fault && !sameId(copy, state);
    return inFile(document, [
      differs && `\`status\` is ${copy ? code(copy) : "missing"}, but the log says \`${state}\``,
    ]);
  });
}
