/** What other slices may use of the checks. */
import { lazy } from "../../kernel/slice.ts";

export { countedFiles, type Evidence, evidenceFor, treeHash } from "./evidence.ts";
export { resultText } from "./report.ts";
export type { CheckResult, CheckRun } from "./run.ts";

/** `runChecks(cli, commands, { cwd })`, for a CLI command. A hook that only asks for evidence does not load it. */
export const runChecks = lazy(() => import("./run.ts"), "runChecks");
