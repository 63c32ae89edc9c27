/** Requirements: `### REQ-<n>: <name>` and a sentence. */
import { code } from "../../../kernel/text.ts";
import { type Folder, openFolders, readLog } from "./changes.ts";
import { type Document, readDocument } from "./document.ts";
import { isTitled, sectionsOf } from "./sections.ts";
import { isId, SPECS, type Store } from "./store.ts";

export interface Requirement {
  readonly id: string;
  readonly number: number;
  readonly name: string;
  readonly text: string;
  readonly capability: string;
  /** As `file:line`. */
  readonly place: string;
}

export interface Requirements {
  readonly found: Requirement[];
  /** Headings that should be a requirement's, and are not. */
  readonly faults: string[];
}

function readInto({ found, faults }: Requirements, document: Document, capability: string, section?: string): void {
  for (const { title, depth, line, text, under } of sectionsOf(document)) {
    const expected = depth === 3 && (!section || isTitled(under, section));
    if (!expected && !/^REQ[-\s]?\d/i.test(title)) continue;
    const place = `${document.file}:${line}`;
    const [, digits, name] = /^REQ-0*([1-9]\d{0,8})\s*:\s*(\S.*)$/i.exec(title) ?? [];
    if (digits && depth === 3) {
      found.push({ id: `REQ-${digits}`, number: Number(digits), name, text, capability, place });
    } else faults.push(`${place}: ${code(title)} is not headed \`### REQ-<n>: <name>\``);
  }
}

/** Those in `change.md` and in `requirements/`. */
export function requirementsOf(store: Store, { id, dir }: Folder): Requirements {
  const all: Requirements = { found: [], faults: [] };
  const add = (document: Document, capability: string, section?: string): void => {
    if (isId(capability)) readInto(all, document, capability, section);
    else all.faults.push(`${document.file}: the capability ${code(capability)} is not an id`);
  };
  const main = readDocument(store, `${dir}/change.md`);
  add(main, main.value("capability") || id, "Requirements");
  for (const { file, stem } of store.documents(`${dir}/requirements`)) add(readDocument(store, file), stem);
  return all;
}

/** Those that earlier changes left in `specs/`. */
export function specRequirements(store: Store): Requirement[] {
  const all: Requirements = { found: [], faults: [] };
  for (const { file, stem } of store.documents(SPECS)) readInto(all, readDocument(store, file), stem);
  return all.found;
}

/** Those whose numbers `change` may not use. Of two drafts with one number, the first to be specified keeps it. */
export function takenRequirements(store: Store, change: Folder): Requirement[] {
  const others = openFolders(store).filter((other) =>
    other.id !== change.id && readLog(store, other).state !== "draft"
  );
  return [...specRequirements(store), ...others.flatMap((other) => requirementsOf(store, other).found)];
}

/** A canceled change keeps its folder, so its numbers are never given again. */
export function nextRequirementId(store: Store): string {
  const all = [...specRequirements(store), ...openFolders(store).flatMap((open) => requirementsOf(store, open).found)];
  return `REQ-${all.reduce((highest, { number }) => Math.max(highest, number), 0) + 1}`;
}

/** Whether an entry of `satisfies` names this requirement. */
export function names(entry: string, { number }: Requirement): boolean {
  return Number(/^REQ-(\d+)$/i.exec(entry)?.[1]) === number;
}

export function requirementText({ id, name, text }: Requirement): string {
  return `### ${id}: ${name}\n\n${text}\n`;
}
