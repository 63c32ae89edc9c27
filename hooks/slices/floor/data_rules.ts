/** Rules that more than one category checks. */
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

export const DROP_DATABASE: RuleInfo = {
  id: "db/drop",
  outcome: "ask",
  finds: "Dropping a database, schema, table, column, collection or search index.",
  why: "Its data is in no commit.",
  instead: "Rename it, use a test database, or have the user confirm that the data can go.",
  example: "psql -c 'DROP TABLE users'",
};

export const DESTROY_CLOUD: RuleInfo = {
  id: "cloud/destroy",
  outcome: "ask",
  finds: "Destroying cloud resources, stored objects, a stack, a cluster, or what holds data in one.",
  why: "Their data goes with them, and other people may depend on them.",
  instead: "Show what would go with a plan, a dry run or a listing, and have the user confirm it.",
  example: "terraform destroy",
};

export const DELETE_FROM_SERVICE: RuleInfo = {
  id: "services/delete",
  outcome: "ask",
  finds: "Deleting a hosted app or database, a queue or its messages, or a stored secret.",
  why: "The service keeps no copy, and other people may depend on it.",
  instead: "List what would go, and have the user confirm it.",
  example: "heroku apps:destroy shop",
};

export const PUBLISH: RuleInfo = {
  id: "publish/release",
  outcome: "ask",
  finds: "Publishing, withdrawing or deleting a package, an image, a release or a repository.",
  why: "The world sees it at once, and a version that has been used cannot be used again.",
  instead: "Check it with a dry run, a draft or a local registry, and have the user confirm the real step.",
  example: "npm publish",
};
