import type { RuleInfo } from "../../kernel/rule.ts";
import { compactPause, compactReminder } from "./compaction.ts";
import { denyRemoved } from "./deny_rules.ts";
import { RULES as AT_START } from "./session_start.ts";
import { migrateHint, shipGate } from "./ship_gate.ts";
import { changelogGate, reminder } from "./stop.ts";
import { subagentAnswer } from "./subagent.ts";

export const RULES: readonly RuleInfo[] = [
  shipGate,
  migrateHint,
  ...AT_START,
  reminder,
  changelogGate,
  subagentAnswer,
  compactReminder,
  compactPause,
  denyRemoved,
];
