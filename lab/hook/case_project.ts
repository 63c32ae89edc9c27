/** Builds a real project from what a case says of one, and translates paths between the two. */
import { join, relative } from "pathe";
import { replaceFile, statOf } from "../../hooks/adapters/disk.ts";
import { mapStrings } from "../../hooks/kernel/redact.ts";
import { type Case, CASE_HOME, payloadOf, type Setting } from "../case.ts";
import { type Folders, liesIn } from "../sandbox/folders.ts";

/** A capture keeps a project's depth below the home, with `work` for each folder between. */
const CAPTURED_PROJECT = new RegExp(`^${CASE_HOME}(/work)*/project(?=/|$)`);

/** The project of one case, in a sandbox. */
export class CaseProject {
  readonly #pairs: [inCase: string, real: string][];

  constructor(labCase: Case, readonly folders: Folders) {
    const cwd = String(payloadOf(labCase, labCase.steps[0]).cwd);
    this.#pairs = [[CAPTURED_PROJECT.exec(cwd)?.[0] ?? cwd, folders.project], [CASE_HOME, folders.home]];
  }

  /** A value of the case, with the sandbox's paths. */
  toReal<T>(value: T): T {
    return swapped(value, new Map(this.#pairs.toReversed()));
  }

  /** A value that a hook gave, with the case's paths. */
  toCase<T>(value: T): T {
    return swapped(value, new Map(this.#pairs.map(([inCase, real]) => [real, inCase])));
  }

  /** The name that a case's `files` has for a real path, or undefined outside the sandbox. */
  nameOf(path: string): string | undefined {
    const { project, home } = this.folders;
    if (path.startsWith(`${project}/`)) return relative(project, path);
    return path.startsWith(`${home}/`) ? `~/${relative(home, path)}` : undefined;
  }

  /** The real path of a name in `files`. Throws if it leads out of the sandbox. */
  pathOf(name: string): string {
    const path = name.startsWith("~/") ? join(this.folders.home, name.slice(2)) : join(this.folders.project, name);
    const isInside = liesIn(this.folders.project, path) || liesIn(this.folders.home, path);
    if (!isInside || /(^|\/)\.git(\/|config$)/i.test(name)) {
      throw new Error(`its file ${name} lies outside the project, or belongs to git`);
    }
    return path;
  }

  /** Writes a case's or a step's files, and those that claudetto read when it recorded the case. */
  apply({ files, facts, given }: Setting): void {
    const recorded = Object.entries({ ...facts, ...given }).flatMap(([key, text]) => {
      const name = this.nameOf(/^files\.read (\S+)/.exec(this.toReal(key))?.[1] ?? "");
      return name && typeof text === "string" && !name.startsWith(".git/") ? [[name, text]] : [];
    });
    for (const [name, text] of [...recorded, ...Object.entries(files ?? {})]) {
      const path = this.pathOf(name!);
      if (text !== null) replaceFile(path, this.toReal(text));
      else if (statOf(path)) Deno.removeSync(path);
    }
  }
}

function swapped<T>(value: T, swaps: Map<string, string>): T {
  const escaped = [...swaps.keys()].sort((a, b) => b.length - a.length).map((path) => path.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`(?:${escaped.join("|")})(?![\\w-])`, "g");
  return mapStrings(value, (text) => text.replace(pattern, (found) => swaps.get(found)!));
}
