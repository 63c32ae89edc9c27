/** The rules about deleted files. */
import type { Hook } from "../../kernel/hook.ts";
import { rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { code, listOf, oneLine, shortPath } from "../../kernel/text.ts";
import { oncePerCall, typedName } from "./chain.ts";
import { DELETE_BACKUPS, DELETE_DATABASE_FILES } from "./data_rules.ts";
import { type Deletion, deletionBy } from "./deletion.ts";
import { isBackup, isDatabase } from "./file_kinds.ts";
import { listPaths } from "./losses.ts";
import { unpushedIn } from "./unpushed.ts";

const deletionOf = oncePerCall(deletionBy);

/** For the rules other than files/delete, which alone reports a failure to look. */
function quietly(call: Call, hook: Hook): Promise<Deletion | null> {
  return deletionOf(call, hook).catch(() => null);
}

function kindOf(path: string, hook: Hook): "database" | "backup" | "file" {
  const name = shortPath(path, hook.project.root());
  return isBackup(name) ? "backup" : isDatabase(name) ? "database" : "file";
}

async function dataFact(kind: "database" | "backup", call: Call, hook: Hook): Promise<string | undefined> {
  const { files = [], foreign = [] } = await quietly(call, hook) ?? {};
  const paths = [...files, ...foreign].filter((path) => kindOf(path, hook) === kind);
  if (paths.length > 0) return `${typedName(call)} would delete the ${kind} data in ${listPaths(paths, hook)}.`;
}

export const RULES = [
  rule<Call>({
    id: "system/recursive-delete",
    outcome: "deny",
    finds: "A recursive delete of `/`, the home folder or a system folder.",
    why: "It wrecks the machine or the account, and no task needs it.",
    instead: "Do not try another way: stop and tell the user what you meant to delete.",
    example: "rm -rf ~",
    async check(call, hook) {
      const place = (await quietly(call, hook))?.system;
      if (place) return `${typedName(call)} would ${call.program === "mv" ? "take away" : "wipe"} ${oneLine(place)}.`;
    },
  }),
  rule<Call>({
    id: "files/delete",
    outcome: "ask",
    finds: "A delete that takes unsaved work, reaches into the system or another machine, or has an unknown target.",
    why: "Nothing keeps a copy. Clean tracked files, build output, temp files and the agent's own new files pass.",
    instead:
      "Name only what can go, commit the rest first or copy it in the same command, or move it to the temp folder with `mv`.",
    example: "rm -rf src",
    async check(call, hook) {
      const deletion = await deletionOf(call, hook);
      const [files, foreign] = [deletion.files, deletion.foreign].map((paths) =>
        paths.filter((path) => kindOf(path, hook) === "file")
      );
      const [word] = deletion.unknown;
      const name = typedName(call);
      if (files.length > 0 && deletion.guessed) {
        return `${name} would delete ${
          code(deletion.guessed.text)
        }, which is only known when it runs. No commit holds the work in ${listPaths(files, hook)}.`;
      }
      if (files.length > 0) return `${name} would delete work that no commit holds, in ${listPaths(files, hook)}.`;
      if (foreign.length > 0) {
        return `${name} would delete from ${listOf(foreign)}, which lies outside this project and may have no copy.`;
      }
      if (!word) return;
      const ifEmpty = word.pieces.join("");
      const worst = word.known
        ? "its folder is only known when it runs"
        : ifEmpty.startsWith("/")
        ? `with an empty value it is ${code(ifEmpty)}`
        : "it is only known when it runs";
      return `${name} would delete ${code(word.text)}, which could be anything: ${worst}.`;
    },
  }),
  rule<Call>({
    id: "git/delete-repo",
    outcome: "ask",
    finds: "Deleting a repository, its `.git` or its history files while it holds work that no remote has.",
    why: "Unpushed commits and stashes exist nowhere else.",
    instead: "Push the work first, or move the folder aside with `mv`.",
    example: "rm -rf .git",
    async check(call, hook) {
      for (const root of (await quietly(call, hook))?.repositories ?? []) {
        // A linked worktree's history lives in its main checkout.
        if (hook.world.files.checkout(root)?.gitDir !== `${root}/.git`) continue;
        const held = await unpushedIn(root, call, hook);
        if (held.length === 0) continue;
        return `${typedName(call)} would delete the history in ${listPaths([`${root}/.git`], hook)}, with ${
          listOf(held)
        } that no remote has.`;
      }
    },
  }),
  rule<Call>({ ...DELETE_DATABASE_FILES, check: (call, hook) => dataFact("database", call, hook) }),
  rule<Call>({ ...DELETE_BACKUPS, check: (call, hook) => dataFact("backup", call, hook) }),
];
