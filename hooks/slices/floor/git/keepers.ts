import type { Call } from "../../../kernel/shell/script.ts";
import { type Repository, verbOf } from "./repository.ts";

/** The revisions that earlier calls of the command merge, push, bundle or give another name. */
export function keptRevisions(git: Call, { earlier }: Repository): string[] {
  return earlier.filter((call) => git.follows(call)).flatMap((call) => {
    const { has, operands } = call.parse(["-m", "--message", "-b", "-c"]);
    const names = operands.slice(1).map(({ text }) => text);
    const verb = verbOf(call);
    if (has("-d", "-D", "--delete", "--dry-run", "--abort")) return [];
    if (/^(merge|rebase|cherry-pick)$/.test(verb)) return names;
    if (/^(checkout|switch)$/.test(verb) && has("-b", "-c")) return names.length > 0 ? names : ["HEAD"];
    if (/^(branch|tag)$/.test(verb) && names.length > 0) return names[1] ?? "HEAD";
    if (verb === "update-ref") return names.slice(1, 2);
    if (verb !== "push" && verb !== "bundle") return [];
    return has("--all") ? ["*"] : names.slice(1).map((name) => name.replace(/^\+|:.*/g, "")).filter(Boolean);
  });
}
