import assert from "node:assert/strict";
import * as fc from "fast-check";
import { packageText } from "../../../../testing/spec.ts";
import { historyFaults } from "../history.ts";
import { nextForChange } from "../next_step.ts";
import { packageOf } from "../store/change.ts";
import { parseDocument } from "../store/document.ts";
import { fold, HEADER, parseLog } from "../store/log.ts";
import * as changes from "./change.ts";
import * as packages from "./package.ts";
import { Refusal } from "./refusal.ts";

const DEPS = { P1: [], P2: ["P1"], P3: [] };
const IDS = Object.keys(DEPS);
const DOCUMENTS = IDS.map((id) => parseDocument(`${id}.md`, packageText(id, { deps: DEPS[id] })));
const SHAS = ["a".repeat(40), "b".repeat(40)];
const linesOf = (moves) => moves.map((move) => `${JSON.stringify({ at: "2026-01-05T10:00:00Z", ...move })}\n`).join("");

function changeAfter(events, size) {
  const { state, last } = fold(events);
  const slotOf = (id) => ({
    id,
    state: last.get(id.toLowerCase())?.state ?? "planned",
    last: last.get(id.toLowerCase()),
  });
  return { id: "c", size, state, packages: IDS.map((id, i) => packageOf(slotOf(id), DOCUMENTS[i])) };
}

/** Each command, with facts that pass its gate or, when `flaw` is 1 or 2, facts that lack something. */
const COMMANDS = {
  specify: ({ change }, flaw) =>
    changes.specify(change, { markers: flaw === 1 ? ["m"] : [], faults: flaw === 2 ? ["f"] : [], packages: IDS }),
  plan: ({ change }, flaw) => changes.plan(change, flaw ? ["f"] : []),
  accept: ({ change }) => changes.accept(change),
  archive: ({ change }, flaw) => changes.archive(change, flaw ? ["f"] : []),
  implement: (target, flaw) =>
    packages.implement(target, {
      markers: flaw === 1 ? ["m"] : [],
      ...flaw < 2 && { note: "n", decision: "fix-code" },
    }),
  verify: (target, flaw, sha) =>
    packages.verify(target, {
      command: "true",
      exit: flaw === 1 ? 1 : 0,
      sha,
      spoilt: flaw === 2 ? "moved" : undefined,
    }),
  review: (target, flaw) =>
    packages.review(target, {
      verdict: flaw ? "reject" : "approve",
      findings: flaw === 1 ? ["f"] : [],
      decision: flaw ? "fix-code" : undefined,
    }),
  merge: (target, flaw, sha) =>
    packages.merge(target, { ...!flaw && { branch: "b", branchHead: sha }, contained: flaw === 1, logsChanged: [] }),
  block: (target, flaw) => packages.block(target, flaw ? undefined : "n"),
  drop: (target, flaw) => packages.drop(target, flaw ? undefined : "r"),
  cancel: ({ change }, flaw) => changes.drop(change, flaw ? undefined : "r"),
};

/** What must hold of any log, stated apart from the gates. */
function check(events) {
  const stateOf = (id, before) => events.slice(0, before).findLast((event) => event.package === id)?.state ?? "planned";
  const finished = (state) => state === "done" || state === "canceled";
  events.forEach((event, at) => {
    const earlier = events.slice(0, at).filter((other) => other.package === event.package);
    const [last, beforeLast] = earlier.toReversed();
    assert.ok(
      !finished(last?.state) && !["archived", "canceled"].includes(stateOf(undefined, at)),
      "a final state moved",
    );
    if (!event.package && ["accepted", "canceled"].includes(event.state)) {
      assert.ok(IDS.every((id) => finished(stateOf(id, at))));
    }
    if (event.state === "archived") assert.equal(last.state, "accepted");
    if (event.state === "doing") {
      assert.equal(stateOf(undefined, at), "implementing");
      assert.ok(DEPS[event.package].every((dep) => stateOf(dep, at) === "done"), "it started before its deps");
      if (last?.state === "blocked") assert.ok(event.note);
      if (last?.state === "doing" && !event.verify) assert.ok(event.decision && (last.verify || last.verdict));
      if (last?.state === "verified") assert.ok(event.findings.length > 0 && event.decision);
    }
    if (event.state === "done") {
      assert.deepEqual([beforeLast.state, beforeLast.verify.exit, beforeLast.note, last.state], [
        "verified",
        0,
        undefined,
        "approved",
      ]);
      assert.deepEqual([beforeLast.sha, last.sha], [event.sha, event.sha]);
    }
  });
}

Deno.test("no order of commands, and no kill between two lines, reaches an illegal state", async () => {
  const name = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom("implement", "verify", "review", "merge") },
    { weight: 6, arbitrary: fc.constantFrom("specify", "plan", "accept", "archive", "block") },
    { weight: 1, arbitrary: fc.constantFrom("drop", "drop", "drop", "drop", "cancel") },
  );
  const step = fc.tuple(name, fc.nat(2), fc.constantFrom(0, 0, 0, 1, 2), fc.constantFrom(...SHAS), fc.nat(30));
  const reached = new Set();
  await fc.assert(
    fc.property(
      fc.constantFrom("medium", "large"),
      fc.array(step, { minLength: 150, maxLength: 250 }),
      (size, steps) => {
        const events = [{ state: "draft" }];
        for (const [name, index, flaw, sha, linesWritten] of steps) {
          const change = changeAfter(events, size);
          try {
            events.push(...COMMANDS[name]({ change, pack: change.packages[index] }, flaw, sha).slice(0, linesWritten));
          } catch (error) {
            assert.ok(error instanceof Refusal, error);
            assert.match(error.message, /^Cannot [^]+\nNext: .*claudetto spec \w+/);
          }
        }
        check(events);
        assert.deepEqual(historyFaults("log", parseLog("log", HEADER + linesOf(events))), []);
        for (const event of events) reached.add(`${event.package ? "package" : "change"} ${event.state}`);
      },
    ),
    { seed: 7, numRuns: 200, endOnFailure: true },
  );
  assert.equal(reached.size, 14, "the runs did not reach all seven states of each kind");
});

Deno.test("the named next step always passes its gate, and leads to the archive", () => {
  const events = [{ state: "draft" }];
  const taken = [];
  for (let change; (change = changeAfter(events, "large")).state !== "archived";) {
    const [, name, id] = /^claudetto spec (\w+) c\/?(\w*)/.exec(nextForChange(change));
    events.push(...COMMANDS[name]({ change, pack: change.packages[IDS.indexOf(id)] }, 0, SHAS[0]));
    taken.push(name);
  }
  assert.equal(taken.length, 2 + 3 * 4 + 2);
});

Deno.test("a log cut at any byte opens with the events before the cut, and takes more", async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({ unit: "binary" }), { minLength: 1, maxLength: 4 }), fc.nat(), (notes, cut) => {
      const bytes = new TextEncoder().encode(linesOf(notes.map((note) => ({ package: "P1", state: "blocked", note }))));
      const kept = cut % (bytes.length + 1);
      const text = HEADER + new TextDecoder().decode(bytes.subarray(0, kept));
      const whole = notes.slice(0, bytes.subarray(0, kept + 1).filter((byte) => byte === 10).length);
      const later = parseLog(
        "log",
        text + parseLog("log", text).lead + linesOf([{ state: "canceled", note: "later" }]),
      );
      assert.deepEqual(later.events.map(({ note }) => note), [...whole, "later"]);
    }),
    { seed: 7, numRuns: 500 },
  );
});
