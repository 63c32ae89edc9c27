import { resolve } from "pathe";
import type { CaseFile } from "./case.ts";
import { casesIn } from "./case_folder.ts";

/** claudetto's own cases. Import this as `#cases`: a build puts a module that holds them in its place. */
export function builtinCases(): Promise<CaseFile[]> {
  return Promise.resolve(casesIn(resolve(import.meta.dirname!, "cases")));
}
