/** Serves a real event, and saves it as a case with the facts that were read and the answer that was given. */
import { type Answer, answerOf } from "../hooks/kernel/answer.ts";
import { entriesOf } from "../hooks/kernel/config/config.ts";
import { dispatch } from "../hooks/kernel/dispatch.ts";
import type { Payload } from "../hooks/kernel/events.ts";
import { notice } from "../hooks/kernel/finding.ts";
import { firstTime, sessionFolder } from "../hooks/kernel/store.ts";
import { projectAt, type Scope } from "../hooks/kernel/scope.ts";
import { type Fields, messageOf } from "../hooks/kernel/values.ts";
import { type Source, worldOver } from "../hooks/kernel/world.ts";
import { ownCasesFolder } from "./capture_switch.ts";
import { type Case, CASE_FORMAT, type CaseConfig, caseText } from "./case.ts";
import { recording } from "./facts.ts";
import { snapshotOf } from "./play.ts";
import { refitted } from "./refit.ts";
import { replaySteps, withSnapshot } from "./replay.ts";
import { payloadTitle } from "./report.ts";
import { scrubberFor } from "./scrub.ts";

export interface Captured {
  readonly answer: Answer;
  /** The file of the case, if it was saved. */
  readonly path?: string;
  /** Why it was not saved, or will not replay. */
  readonly problem?: string;
}

export interface Naming {
  readonly name?: string;
  /** The folder to save in, in place of the project's own. */
  readonly dir?: string;
}

/** Serves an event from `source`. A case that cannot be saved adds only a notice, once a session. */
export async function capture(payload: Payload, scope: Scope, source: Source, naming: Naming = {}): Promise<Captured> {
  const facts: Fields = {};
  const world = worldOver(recording(source, facts));
  const outcome = await dispatch(payload, { ...scope, world, project: projectAt(world, payload.cwd) });
  try {
    const scrub = scrubberFor(scope, facts);
    const shown = scrub.value({ ...payload });
    const { labCase, problem } = await checked({
      v: CASE_FORMAT,
      name: naming.name ?? payloadTitle(shown),
      slices: scope.slices.filter(({ name, handlers }) => handlers && scope.config.isOn(name)).map(({ name }) => name),
      config: scrub.value(await configIn(scope)),
      steps: [{ payload: shown, ...scrub.value(snapshotOf(outcome)) }],
      facts: scrub.facts(facts),
    });
    return { answer: outcome.answer, problem, path: saveCase(labCase, scope, naming) };
  } catch (error) {
    const problem = `Cannot save the case: ${messageOf(error)}`;
    const told = firstTime(scope.world.store, sessionFolder(payload.session_id), "unsaved capture");
    const findings = [...outcome.findings, ...told ? [notice(`claudetto: ${problem}`)] : []];
    return { answer: answerOf(payload.hook_event_name, findings), problem };
  }
}

async function configIn({ config }: Scope): Promise<CaseConfig | undefined> {
  const granted = entriesOf(config.project).filter(config.granted).map(({ section, key }) => `${section}.${key}`);
  const parts = { user: config.user, project: config.project };
  const stated = Object.entries(parts).filter(([, layer]) => Object.keys(layer).length > 0);
  const trusted = await config.trusted();
  return stated.length > 0 || trusted
    ? { ...Object.fromEntries(stated), ...trusted && { trusted: granted } }
    : undefined;
}

/** Replays a new case. Other paths can move where a message is cut, so the same verdict in other words is kept. */
async function checked(labCase: Case): Promise<{ labCase: Case; problem?: string }> {
  const [step] = labCase.steps;
  for (const fit of [() => labCase, () => refitted(labCase)]) {
    const fitted = await fit();
    const [{ snapshot, faults }] = await replaySteps(fitted);
    if (faults.length === 0 && String(snapshot.fires) === String(step.fires)) {
      return { labCase: { ...fitted, steps: [withSnapshot(step, snapshot)] } };
    }
  }
  const problem = "It does not replay: its answer rests on a secret or a path that was replaced.";
  // A live capture has nobody to tell, so the case says it too.
  return { labCase: { ...labCase, steps: [{ ...step, note: problem }] }, problem };
}

/** Writes a case under a new name, and gives its path. */
export function saveCase(labCase: Case, scope: Scope, { name, dir }: Naming = {}): string {
  const { world, project } = scope;
  const { hook_event_name, tool_name } = labCase.steps[0].payload;
  const time = new Date(world.clock.now()).toISOString().replace(/[-:.Z]/g, "");
  // Hooks of parallel calls are captured within the same millisecond.
  const words = name ?? [time, hook_event_name, tool_name, crypto.randomUUID().slice(0, 4)].filter(Boolean).join("-");
  const stem = `${dir ?? ownCasesFolder(scope)}/${words.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 80)}`;
  let path = `${stem}.json`;
  for (let n = 2; world.files.stat(path); n++) path = `${stem}-${n}.json`;
  world.files.write(path, caseText(labCase), dir === undefined ? project.root() : undefined);
  return path;
}
