import type { Slice } from "../kernel/slice.ts";
import { agents } from "./agents/slice.ts";
import { agentsMd } from "./agents_md/slice.ts";
import { aiPolicy } from "./ai_policy/slice.ts";
import { attribution } from "./attribution/slice.ts";
import { audit } from "./audit/slice.ts";
import { browser } from "./browser/slice.ts";
import { checks } from "./checks/slice.ts";
import { codegraph } from "./codegraph/slice.ts";
import { concise } from "./concise/slice.ts";
import { control } from "./control/slice.ts";
import { core } from "./core/slice.ts";
import { custom } from "./custom/slice.ts";
import { decide } from "./decide/slice.ts";
import { docs } from "./docs/slice.ts";
import { eta } from "./eta/slice.ts";
import { floor } from "./floor/slice.ts";
import { format } from "./format/slice.ts";
import { handoff } from "./handoff/slice.ts";
import { lab } from "./lab/slice.ts";
import { mod } from "./mod/slice.ts";
import { printOnly } from "./print_only/slice.ts";
import { prompt } from "./prompt/slice.ts";
import { protect } from "./protect/slice.ts";
import { reads } from "./reads/slice.ts";
import { repostate } from "./repostate/slice.ts";
import { ruleFiles } from "./rule_files/slice.ts";
import { sembr } from "./sembr/slice.ts";
import { sessions } from "./sessions/slice.ts";
import { setup } from "./setup/slice.ts";
import { spec } from "./spec/slice.ts";
import { stamp } from "./stamp/slice.ts";
import { statusline } from "./statusline/slice.ts";
import { surface } from "./surface/slice.ts";
import { trim } from "./trim/slice.ts";
import { workflow } from "./workflow/slice.ts";
import { youShouldKnow } from "./you_should_know/slice.ts";

/** Every slice. Within a phase, findings keep this order. */
export const SLICES: readonly Slice[] = [
  core,
  repostate,
  floor,
  protect,
  reads,
  printOnly,
  aiPolicy,
  custom,
  control,
  workflow,
  checks,
  format,
  audit,
  eta,
  setup,
  statusline,
  stamp,
  handoff,
  attribution,
  sembr,
  trim,
  concise,
  prompt,
  surface,
  mod,
  spec,
  agents,
  ruleFiles,
  decide,
  codegraph,
  browser,
  docs,
  sessions,
  lab,
  agentsMd,
  youShouldKnow,
];
