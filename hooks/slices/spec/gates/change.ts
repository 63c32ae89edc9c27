/** The gates of a change. Each is a pure function of facts: it gives the events to append, or throws a `Refusal`. */
import { listOf } from "../../../kernel/text.ts";
import { nextForChange, SPEC } from "../next_step.ts";
import { type Change, packageNamed } from "../store/change.ts";
import { type ChangeState, isOpen, type Move } from "../store/log.ts";
import type { Refuse } from "./package.ts";
import { Refusal } from "./refusal.ts";

function from(states: readonly ChangeState[], verb: string, change: Change): Refuse {
  const refuse: Refuse = (reason, next = nextForChange(change), details) =>
    new Refusal(`${verb} ${change.id}`, reason, next, details);
  if (states.includes(change.state)) return refuse;
  throw refuse(`it is ${change.state}${states.length > 2 ? "" : `, not ${states.join(" or ")}`}`);
}

/** The packages are logged too, so that deleting a file does not take one off the books. */
function planned(change: Change, packages: readonly string[]): Move[] {
  const unlogged = packages.filter((id) => !packageNamed(change, id)?.last);
  return [...unlogged.map((id): Move => ({ package: id, state: "planned" })), { state: "planned" }];
}

export interface Draft {
  readonly markers: readonly string[];
  readonly faults: readonly string[];
  /** The packages that it has once it skips `plan`. */
  readonly packages: readonly string[];
}

export function specify(change: Change, { markers, faults, packages }: Draft): Move[] {
  const refuse = from(["draft"], "specify", change);
  const again = nextForChange(change);
  if (markers.length > 0) throw refuse("it has open questions", `have the user answer them, then ${again}`, markers);
  if (faults.length > 0) throw refuse("its requirements are not in order", `mend them, then ${again}`, faults);
  return [{ state: "specified" }, ...change.size === "large" ? [] : planned(change, packages)];
}

export function plan(change: Change, faults: readonly string[]): Move[] {
  const refuse = from(["specified"], "plan", change);
  if (faults.length > 0) {
    throw refuse("its packages are not in order", `mend them, then ${nextForChange(change)}`, faults);
  }
  return planned(change, change.packages.map(({ id }) => id));
}

export function accept(change: Change): Move[] {
  const refuse = from(["planned", "implementing"], "accept", change);
  const open = change.packages.filter(({ state }) => isOpen(state)).map(({ id, state }) => `${id} (${state})`);
  if (open.length > 0) throw refuse(`${listOf(open, 20)} ${open.length > 1 ? "are" : "is"} still open`);
  return [{ state: "accepted" }];
}

export function archive(change: Change, faults: readonly string[]): Move[] {
  const refuse = from(["accepted"], "archive", change);
  if (faults.length === 0) return [{ state: "archived" }];
  throw refuse("its requirements cannot join the specs", `mend them, then ${nextForChange(change)}`, faults);
}

export function drop(change: Change, reason?: string): Move[] {
  const refuse = from(["draft", "specified", "planned", "implementing"], "drop", change);
  if (!reason) throw refuse("it needs a reason", `${SPEC} drop ${change.id} --reason TEXT`);
  const open = change.packages.filter(({ state }) => isOpen(state));
  return [...open.map(({ id }): Move => ({ package: id, state: "canceled", note: reason })), {
    state: "canceled",
    note: reason,
  }];
}
