/** The rules about the files that say what is checked. */
import type { Hook } from "../../kernel/hook.ts";
import { type Change, shown } from "./change.ts";
import { kindOf } from "./kinds.ts";
import { looseSteps } from "./settings/ci_verdict.ts";
import { keepsChecking } from "./settings/commands.ts";
import { loosening, type Scrutiny } from "./settings/compare.ts";
import { looseSettings, switchesOff } from "./settings/config_verdict.ts";
import { mildRule } from "./unattended.ts";

/** The sections of a manifest that belong to a checker, matched against the keys joined by dots. */
const CHECKER_SECTION =
  /^(jest|eslintConfig|eslintIgnore|prettier|stylelint|c8|nyc|lint|test|compilerOptions|(workspace\.)?lints|flake8|mypy[^.]*|(tool[.:])?(ruff|mypy|(based)?pyright|pylint|pytest|coverage))([.:]|$)/;
const CHECK_TASK =
  /(^|[:_.-]|pre|post)(tests?|lint|(type-?)?checks?|types|tsc|verify|validate|ci|e2e|coverage|vet|clippy)($|[:_.-])/i;
const HANDY_TASK = /[:_.-](watch|fix|ui|debug|update|open|clean)$/i;

async function fact(change: Change, hook: Hook, scrutiny: Scrutiny): Promise<string | undefined> {
  const how = await loosening(change, scrutiny);
  return how && `This may loosen the checks in ${shown(change.path, hook)}: ${how}.`;
}

export const checkConfig = mildRule({
  id: "protect/check-config",
  finds:
    "A change to the settings of a linter, formatter, type checker or test runner, unless it is known to be harmless or stricter.",
  why: "A looser check passes the same defect.",
  instead: "Fix what the check reports, or have the user confirm that the check should change.",
  example: `sed -i 's/"strict": true/"strict": false/' tsconfig.json`,
  find(change, hook) {
    const kind = kindOf(change.path, hook);
    if (kind !== "config" && kind !== "manifest") return;
    const part = {
      has: (keys: readonly string[]): boolean => CHECKER_SECTION.test(keys.join(".")),
      words: /\b(jest|eslintConfig|lints|ruff|mypy|pyright|pylint|pytest|coverage|fail.under)\b/,
    };
    return fact(change, hook, {
      part: kind === "manifest" ? part : undefined,
      loose: (all) => change.before === null ? all.filter(switchesOff) : looseSettings(all),
    });
  },
});

export const checkScript = mildRule({
  id: "protect/check-script",
  finds:
    "A check, lint or test entry of a Makefile, justfile, package.json or deno.json that no longer runs all it did.",
  why: "The same command then passes with less checked.",
  instead: "Leave the entry as it is and add another, or have the user confirm the change.",
  example: `sed -i 's/"vitest run"/"vitest run || true"/' package.json`,
  find(change, hook) {
    const kind = kindOf(change.path, hook);
    if (kind !== "tasks" && kind !== "manifest" || change.before === null) return;
    const has = ([section, name = ""]: readonly string[]): boolean =>
      /^(scripts|tasks)$/.test(section) && CHECK_TASK.test(name) && !HANDY_TASK.test(name);
    return fact(change, hook, {
      part: { has, words: /\b(test|lint|check|typecheck)\b/ },
      loose: (all) => all.filter((entry) => !entry.isNew && entry.keys[2] !== "description" && !keepsChecking(entry)),
    });
  },
});

export const ci = mildRule({
  id: "protect/ci",
  finds: "A change to a CI pipeline, unless it only adds jobs or steps, renames them or moves to other versions.",
  why: "CI is the check that is left when the local ones have been skipped.",
  instead: "Fix what fails in CI, or have the user confirm that the pipeline should change.",
  example: "rm .github/workflows/test.yml",
  find(change, hook) {
    if (kindOf(change.path, hook) !== "ci" || change.before === null || change.path.endsWith(".md")) return;
    return fact(change, hook, { loose: looseSteps });
  },
});
