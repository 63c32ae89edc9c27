import type { RuleInfo } from "../../../kernel/rule.ts";

export const READ_SECRETS: RuleInfo = {
  id: "secrets/read",
  outcome: "deny",
  finds: "Showing an `.env` file, a private key or a credentials file, through Read, Grep or a command.",
  why: "What the model reads is sent to its provider and kept in the transcript.",
  instead: "Do not get at the values another way: stop and tell the user what you need.",
  example: "cat .env",
};

/** What can be done with an `.env` file, in a message. */
export const ENV_WAYS = " `cut -d= -f1` lists its names, and `source` loads it unseen.";
