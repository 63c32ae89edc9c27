import { type Leaf, linesOf } from "./leaves.ts";

const HEAD = /^@?([\w./%-]+)[^:\n]{0,200}::?(?![:=])([^#\n]*)/;

/** What each target of a Makefile, or recipe of a justfile, needs and runs. */
export function taskLeaves(text: string): Leaf[] {
  let task: string | undefined;
  return text.replace(/\\\n\s*/g, " ").split("\n").flatMap((line): Leaf[] => {
    if (/^(\s|#|$|(ifn?(eq|def)|else|endif)\b)/.test(line)) {
      return task ? linesOf(line).map((command) => [["tasks", task!], command.replace(/^@/, "")]) : [];
    }
    const [, name, needs = ""] = /^\w+ *[?+]?=/.test(line) ? [] : HEAD.exec(line) ?? [];
    task = name;
    return needs.split(/\s+/).filter(Boolean).map((need) => [["tasks", name, "needs"], need]);
  });
}
