/** Gives each change to the rules that it concerns. */
import { dirname } from "pathe";
import { textAfter } from "../../kernel/edit.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, type Rule } from "../../kernel/rule.ts";
import { storeKey } from "../../kernel/store.ts";
import { shortPath } from "../../kernel/text.ts";
import { isFields } from "../../kernel/values.ts";
import { isScratchPath } from "../floor/api.ts";
import { type Change, contentOf } from "./change.ts";
import { checkConfig, checkScript, ci } from "./check_rules.ts";
import { limitsEdit, skip, suppression, testEdit } from "./code_rules.ts";
import { hooks, ownFiles } from "./hook_rules.ts";
import { kindOf } from "./kinds.ts";

const FILE_RULES = [checkConfig, checkScript, ci, testEdit, limitsEdit];
const MARKER_RULES = [skip, suppression];
export const CHANGE_RULES: readonly Rule<Change>[] = [ownFiles, hooks, ...FILE_RULES, ...MARKER_RULES];

/** What lies here is someone else's code or a test's input, and checks nothing of the project. */
const INERT = /(^|\/)(node_modules|vendor|\.?venv|(__)?fixtures(__)?|testdata)\//;

export function onEdit(path: string, hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { event } = hook;
  const before = contentOf(path, hook);
  if (before === undefined && event.tool_name !== "Write" && !kindOf(path, hook)) {
    // The file is too large to read, but the edits themselves can be compared.
    const edits = [event.tool_input.edits ?? event.tool_input].flat().filter(isFields);
    const [old, changed] = ["old_string", "new_string"].map((side) => edits.map((edit) => edit[side]).join("\n"));
    return onChanges([{ path, before: old, after: changed }], hook);
  }
  const after = before === undefined ? "" : textAfter(event, before);
  // An edit that does not apply fails, and changes nothing.
  return onChanges(after === null ? [] : [{ path, before, after }], hook);
}

export async function onChanges(changes: readonly Change[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const real = changes.filter(({ before, after }) => before === undefined || before !== after);
  return (await Promise.all(real.map((change) => onChange(change, hook)))).flat();
}

async function onChange(change: Change, hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { world, project, session } = hook;
  const { claude, data } = world.env.places();
  if (
    [claude, data].some((folder) => `${change.path}/`.startsWith(`${folder}/`)) &&
    !change.path.startsWith(`${project.root()}/`)
  ) {
    return judge([ownFiles, hooks], change, hook);
  }
  const root = world.files.checkout(dirname(change.path))?.root ?? project.root();
  if (INERT.test(shortPath(change.path, root)) || await isScratchPath(change.path, hook)) return [];

  // A file that the agent made in this session is still its draft: nobody has relied on it yet.
  const draft = `${session}/drafts/${storeKey(change.path)}`;
  if (change.before === null) world.store.put(draft, true);
  const asNew = world.store.get(draft) ? { ...change, before: null } : change;
  const found = await Promise.all([
    judge([ownFiles, hooks, ...MARKER_RULES], change, hook),
    judge(FILE_RULES, asNew, hook),
  ]);
  return found.flat();
}
