/** The moves whose gates need nothing but the store and the command line. */
import { command } from "../../../kernel/command.ts";
import { operandsOf, PACKAGE } from "../commands/operands.ts";
import * as changeGates from "../gates/change.ts";
import * as gates from "../gates/package.ts";
import { sharedPath, underWay } from "../graph.ts";
import { markersOf } from "../store/change.ts";
import { folderNamed } from "../store/changes.ts";
import { DECISIONS } from "../store/log.ts";
import { mainStore, moveChange, movePackage, noteOf, oneOf, warnOf } from "./moving.ts";

const decision = { value: "fix-code|revise-spec", doc: "Whether the code or the spec was at fault" } as const;
const model = { value: "MODEL", doc: "The model that does the work, for the log" } as const;

export const implement = command({
  operands: PACKAGE,
  details: "After a failed verify or a rejection it needs --decision, and after a block --note.",
  flags: { decision, note: { value: "TEXT", doc: "What changed" }, model },
  run: (cli, flags, operands) =>
    movePackage(cli, operandsOf(operands, ["a package"])[0], (target, store) => {
      const moves = gates.implement(target, {
        markers: markersOf(store, target.change),
        decision: oneOf(DECISIONS, flags.decision),
        note: noteOf("note", flags.note),
        model: noteOf("model", flags.model),
      });
      const rivals = underWay(target.change).filter((other) => other !== target.pack && sharedPath(target.pack, other));
      warnOf(cli, "It shares paths with work under way, so a merge may conflict", rivals.map(({ id }) => id));
      return moves;
    }),
});

export const review = command({
  operands: `${PACKAGE} approve|reject`,
  details: "An approval is of the commit that was verified. A rejection needs a finding and a decision.",
  flags: {
    finding: { value: "TEXT", multiple: true, doc: "One defect, with its file and line. More may follow" },
    decision,
    note: { value: "TEXT", doc: "A remark for the log" },
    model,
  },
  run(cli, flags, operands): Promise<void> {
    // In `--finding A B`, B comes as an operand.
    const [name, verdict, ...more] = operandsOf(
      operands,
      ["a package", "approve or reject"],
      flags.finding ? Infinity : 0,
    );
    return movePackage(cli, name, (target) =>
      gates.review(target, {
        verdict: oneOf(["approve", "reject"], verdict)!,
        findings: [...flags.finding ?? [], ...more].flatMap((text) => noteOf("finding", text) ?? []),
        decision: oneOf(DECISIONS, flags.decision),
        note: noteOf("note", flags.note),
        model: noteOf("model", flags.model),
      }));
  },
});

export const block = command({
  operands: PACKAGE,
  flags: { note: { value: "TEXT", doc: "What it waits for" } },
  run: (cli, { note }, operands) =>
    movePackage(cli, operandsOf(operands, ["a package"])[0], (target) => gates.block(target, noteOf("note", note))),
});

export const drop = command({
  operands: `ID|${PACKAGE}`,
  details: "A name that is a change's means the change, whose open packages are canceled with it.",
  flags: { reason: { value: "TEXT", doc: "Why" } },
  run(cli, flags, operands): Promise<void> {
    const [name] = operandsOf(operands, ["a change or a package"]);
    const reason = noteOf("reason", flags.reason);
    return folderNamed(mainStore(cli), name)
      ? moveChange(cli, name, (change) => changeGates.drop(change, reason))
      : movePackage(cli, name, (target) => gates.drop(target, reason));
  },
});
