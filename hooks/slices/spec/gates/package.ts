/** The gates of a package. Each is a pure function of facts: it gives the events to append, or throws a `Refusal`. */
import { code, listOf } from "../../../kernel/text.ts";
import { isBuilding, unmetDeps } from "../graph.ts";
import { nameOf, needsDecision, nextForPackage, SPEC } from "../next_step.ts";
import type { Target } from "../store/change.ts";
import { type Decision, isOpen, type Move, PACKAGE_STATES, type PackageState } from "../store/log.ts";
import { Refusal } from "./refusal.ts";

export type Refuse = (reason: string, next?: string, details?: readonly string[]) => Refusal;

const OPEN = PACKAGE_STATES.filter(isOpen);

/** Refuses unless the package is in one of `states`, and gives the means to refuse for another reason. */
function from(states: readonly PackageState[], verb: string, target: Target): Refuse {
  const { change, pack } = target;
  const refuse: Refuse = (reason, next = nextForPackage(target), details) =>
    new Refusal(`${verb} ${nameOf(target)}`, reason, next, details);
  if (!isOpen(pack.state)) throw refuse(`it is ${pack.state}, which is final`);
  if (!isBuilding(change)) throw refuse(`the change is ${change.state}, not planned or implementing`);
  if (!states.includes(pack.state)) throw refuse(`it is ${pack.state}, not ${states.join(" or ")}`);
  return refuse;
}

export interface Start {
  readonly markers: readonly string[];
  readonly note?: string;
  readonly decision?: Decision;
  readonly model?: string;
}

export function implement(target: Target, { markers, note, decision, model }: Start): Move[] {
  const { change, pack } = target;
  const refuse = from(OPEN, "implement", target);
  const retry = needsDecision(pack);
  if (!retry && pack.state !== "planned" && pack.state !== "blocked") throw refuse(`it is already ${pack.state}`);
  if (pack.document.fault) {
    throw refuse("its file cannot be read", `${SPEC} validate ${change.id}`, [pack.document.fault]);
  }
  const unmet = unmetDeps(change, pack);
  if (unmet.length > 0) throw refuse(`it waits for ${listOf(unmet, 10)}`);
  if (markers.length > 0) {
    throw refuse("the change has open questions", `have the user answer them, then ${nextForPackage(target)}`, markers);
  }
  if (pack.state === "blocked" && !note) throw refuse("it is blocked, so --note must say what changed");
  if (retry && !decision) {
    throw refuse(`its ${pack.last?.verify ? "verify failed" : "review was rejected"}, so it needs --decision`);
  }
  const started: Move = { package: pack.id, state: "doing", decision, note, model };
  return change.state === "planned" ? [{ state: "implementing" }, started] : [started];
}

/** Whether a package's command may be run. */
export function mayVerify(target: Target): Refuse {
  const refuse = from(["doing"], "verify", target);
  const { document, verify } = target.pack;
  if (verify) return refuse;
  const fault = document.fault ?? `${document.file}: \`verify\` is empty`;
  throw refuse("it has no command to run", `${SPEC} validate ${target.change.id}`, [fault]);
}

/** One run of a package's command. */
export interface Trial {
  readonly command: string;
  readonly exit: number;
  readonly sha: string;
  readonly branch?: string;
  /** Why the run proves nothing about that commit, whatever its exit status. */
  readonly spoilt?: string;
}

export function verify(target: Target, { command, exit, sha, branch, spoilt }: Trial): Move[] {
  const refuse = mayVerify(target);
  if (command !== target.pack.verify) throw refuse("its `verify` command was edited during the run");
  const state = exit === 0 && !spoilt ? "verified" : "doing";
  return [{ package: target.pack.id, state, sha, branch, verify: { command, exit }, note: spoilt }];
}

export interface Review {
  readonly verdict: "approve" | "reject";
  readonly findings: readonly string[];
  readonly decision?: Decision;
  readonly note?: string;
  readonly model?: string;
}

export function review(target: Target, { verdict, findings, decision, note, model }: Review): Move[] {
  const refuse = from(["verified"], "review", target);
  const { sha, branch, verify } = target.pack.last!;
  const reviewed = { package: target.pack.id, sha, branch, verdict, note, model };
  const reject = `${SPEC} review ${nameOf(target)} reject --finding TEXT --decision fix-code|revise-spec`;
  if (verdict === "reject") {
    if (findings.length === 0 || !decision) throw refuse("a rejection needs a finding and a decision", reject);
    return [{ ...reviewed, state: "doing", findings, decision }];
  }
  if (findings.length > 0 || decision) throw refuse("an approval takes no finding and no decision");
  if (!sha || verify?.exit !== 0) throw refuse("its log shows no verify that passed", reject);
  return [{ ...reviewed, state: "approved" }];
}

/** The commit that may be merged. */
export function mayMerge(target: Target): { sha: string; refuse: Refuse } {
  const refuse = from(["approved"], "merge", target);
  const { sha } = target.pack.last!;
  if (!sha) throw refuse("its log names no approved commit", reopening(target));
  return { sha, refuse };
}

function reopening(target: Target): string {
  const name = nameOf(target);
  return `${SPEC} block ${name} --note TEXT, then ${SPEC} implement ${name} --note TEXT, to verify and review it again`;
}

export interface Merging {
  readonly branch?: string;
  /** The commit that the branch points at, if there is such a branch. */
  readonly branchHead?: string | null;
  /** Whether `HEAD` holds the approved commit. */
  readonly contained: boolean;
  /** The logs that the approved commit would change. */
  readonly logsChanged: readonly string[];
}

export function merge(target: Target, { branch, branchHead, contained, logsChanged }: Merging): Move[] {
  const { sha, refuse } = mayMerge(target);
  const approved = sha.slice(0, 12);
  if (branch === undefined && !contained) {
    throw refuse(`HEAD does not contain the approved commit ${approved}, so name its branch`);
  }
  if (branch !== undefined && !branchHead) throw refuse(`there is no branch ${code(branch)}`);
  if (branchHead && branchHead !== sha) {
    throw refuse(`${code(branch!)} is at ${branchHead.slice(0, 12)}, but ${approved} was approved`, reopening(target));
  }
  if (logsChanged.length > 0) throw refuse("its commits edit a log", reopening(target), logsChanged);
  return [{ package: target.pack.id, state: "done", sha, branch }];
}

export function block(target: Target, note?: string): Move[] {
  const refuse = from(OPEN, "block", target);
  if (!note) throw refuse("it needs a note", `${SPEC} block ${nameOf(target)} --note TEXT`);
  return [{ package: target.pack.id, state: "blocked", note }];
}

export function drop(target: Target, reason?: string): Move[] {
  const refuse = from(OPEN, "drop", target);
  if (!reason) throw refuse("it needs a reason", `${SPEC} drop ${nameOf(target)} --reason TEXT`);
  return [{ package: target.pack.id, state: "canceled", note: reason }];
}
