/** Rules that both the file categories and the service categories check. */
import type { RuleInfo } from "../../kernel/rule.ts";

export const DELETE_DATABASE_FILES: RuleInfo = {
  id: "db/delete-files",
  outcome: "ask",
  finds: "Deleting a database's file or data folder.",
  why: "The data is in no commit, and cannot be rebuilt from the source.",
  instead: "Move it aside with `mv`, or have the user confirm that the data can go.",
  example: "rm data/app.sqlite",
};

export const DELETE_BACKUPS: RuleInfo = {
  id: "backups/delete",
  outcome: "ask",
  finds: "Deleting a backup, a snapshot or a data archive.",
  why: "It is the copy that is left when something else goes wrong.",
  instead: "Keep it, or have the user confirm that it is no longer needed.",
  example: "rm -r backups",
};
