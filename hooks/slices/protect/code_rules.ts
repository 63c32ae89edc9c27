/** The rules about changes to tests and source code. */
import { dirname } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { shortPath } from "../../kernel/text.ts";
import { type Change, lacking, quoted, shown } from "./change.ts";
import { LIMITS_PATH, TEST_PATH } from "./kinds.ts";
import { addedMarker, type Family, RUST_SKIPS, SKIPS, SUPPRESSIONS } from "./markers.ts";
import { mildRule } from "./unattended.ts";

/** A project may itself lie in a folder named `test`, so only the path within it counts. */
function isTest(path: string, { world, project }: Hook): boolean {
  return TEST_PATH.test(shortPath(path, world.files.checkout(dirname(path))?.root ?? project.root()));
}

function added(change: Change, families: readonly Family[]): string | undefined {
  // A file that is moved or copied brings its markers along.
  return change.copied && change.before === null ? undefined : addedMarker(change, families);
}

export const skip = mildRule({
  id: "protect/skip",
  finds: "A change that skips a test, or runs only some.",
  why: "A skipped test reads as a passing one.",
  instead: "Make the test pass or report that it fails, or have the user confirm the skip.",
  example: "sed -i 's/it(/it.skip(/' src/app.test.ts",
  find(change, hook) {
    const line = added(change, isTest(change.path, hook) ? SKIPS : RUST_SKIPS);
    return line && `This skips tests in ${shown(change.path, hook)}: ${quoted(line)}.`;
  },
});

export const suppression = mildRule({
  id: "protect/suppression",
  finds: "A new comment or attribute that silences a linter or a type checker.",
  why: "The defect stays, and the check no longer shows it.",
  instead: "Fix what the check reports, or have the user confirm the suppression.",
  example: "sed -i '1i // @ts-nocheck' src/app.ts",
  find(change, hook) {
    const line = added(change, SUPPRESSIONS);
    return line && `This silences a check in ${shown(change.path, hook)}: ${quoted(line)}.`;
  },
});

export const testEdit = mildRule({
  id: "protect/test-edit",
  optIn: true,
  finds: "Changing or deleting existing lines of a test. Additions pass.",
  why: "A test that is bent to the code no longer checks it.",
  instead: "Change the code and leave the test, or have the user confirm that the test is wrong.",
  example: "rm src/app.test.ts",
  find: (change, hook) => isTest(change.path, hook) ? lostLine(change, hook, "the test") : undefined,
});

export const limitsEdit = mildRule({
  id: "protect/limits-edit",
  optIn: true,
  finds: "Changing or deleting existing lines of a `limits.*` or `budget.*` file. Additions pass.",
  why: "A bound that is raised to fit no longer bounds anything.",
  instead: "Stay within the bound, or have the user confirm a new one.",
  example: "sed -i 's/100/1000/' src/limits.ts",
  find: (change, hook) => LIMITS_PATH.test(change.path) ? lostLine(change, hook, "the bounds in") : undefined,
});

function lostLine({ path, before, after, renamed }: Change, hook: Hook, what: string): string | undefined {
  if (before === null || renamed) return;
  const subject = `${what} ${shown(path, hook)}`;
  if (after === null) return `This removes ${subject}.`;
  if (before === undefined || after === undefined) return `This changes ${subject} in a way that cannot be compared.`;
  // Adding a test often widens an import, and puts a comma after what was the last item.
  const [then, now] = [before, after].map((text) =>
    text.split("\n").map((line) => line.trim().replace(/,$/, "")).filter((line) =>
      !/^((import|from|use) |$)/.test(line)
    )
  );
  const [lost] = lacking(then, now);
  return lost && `This changes ${subject}, at ${quoted(lost)}.`;
}
