/** Replays cases from their facts alone: no git, network or clock, and no side effect. */
import { LineError } from "../hooks/kernel/jsonc.ts";
import { isFields, messageOf } from "../hooks/kernel/values.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { type Case, type CaseFile, parseCase, type Snapshot, type Step } from "./case.ts";
import { replaying } from "./facts.ts";
import { type Played, playStep, storeOf } from "./play.ts";

export interface StepResult extends Played {
  readonly step: Step;
  /** Whether what came out differs from the step's snapshot. */
  readonly changed: boolean;
  /** What accepting a new snapshot would not mend, a sentence each. */
  readonly faults: readonly string[];
}

export interface CaseResult {
  readonly file: CaseFile;
  readonly labCase?: Case;
  readonly steps: readonly StepResult[];
  /** Why the case could not be played. */
  readonly error?: string;
  readonly passed: boolean;
}

/** A snapshot as text, with keys in order, so that equal ones compare equal and different ones diff well. */
export function snapshotText({ expect, fires, marks, stored }: Snapshot): string {
  const sorted = (_: string, value: unknown): unknown =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;
  return JSON.stringify({ expect, fires: fires?.length ? fires.toSorted() : undefined, marks, stored }, sorted, 2);
}

/** Holds what a step gave against what it expects. */
export function judgeStep(step: Step, played: Played, missing: Iterable<string> = []): StepResult {
  const faults = [
    ...[...missing].map((key) =>
      `It lacks the fact ${
        JSON.stringify(key)
      }. Add that to its "facts", or record it again with \`claudetto lab capture\`.`
    ),
    ...(step.nearMiss ?? []).filter((id) => played.snapshot.fires?.includes(id)).map((id) =>
      `${id} fires on its near miss.`
    ),
  ];
  return { ...played, step, faults, changed: snapshotText(played.snapshot) !== snapshotText(step) };
}

export async function replaySteps(labCase: Case): Promise<StepResult[]> {
  const unknown = labCase.slices.find((name) => !SLICES.some((slice) => slice.name === name));
  if (unknown !== undefined) throw new Error(`it covers the slice "${unknown}", and there is none of that name`);
  const store = storeOf(labCase);
  const results: StepResult[] = [];
  for (const step of labCase.steps) {
    const missing = new Set<string>();
    const facts = { ...labCase.facts, ...labCase.given, ...step.facts, ...step.given };
    results.push(judgeStep(step, await playStep(labCase, step, replaying(facts, store, missing)), missing));
  }
  return results;
}

/** Plays a case's file, by default from its facts. Never throws. */
export async function replayCase(
  file: CaseFile,
  play: (labCase: Case) => Promise<StepResult[]> = replaySteps,
): Promise<CaseResult> {
  try {
    const labCase = parseCase(file.text);
    const steps = await play(labCase);
    return { file, labCase, steps, passed: steps.every(({ changed, faults }) => !changed && faults.length === 0) };
  } catch (error) {
    const where = error instanceof LineError ? `line ${error.line}: ` : "";
    return { file, steps: [], passed: false, error: `Cannot play this case: ${where}${messageOf(error)}.` };
  }
}

/** A step with another snapshot. */
export function withSnapshot(step: Step, { expect, fires, marks, stored }: Snapshot): Step {
  return { ...step, expect, fires, marks, stored };
}
