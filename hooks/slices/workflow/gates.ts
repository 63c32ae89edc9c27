/** Which gates of a workflow are open, and how to clear each. */
import { resolve } from "pathe";
import type { Config } from "../../kernel/config/config.ts";
import type { Scope } from "../../kernel/scope.ts";
import { code, listOf, oneLine } from "../../kernel/text.ts";
import { type Evidence, evidenceFor } from "../checks/api.ts";
import { type GateSetting, options } from "./options.ts";
import { type Item, itemsUnder, type Workflow } from "./parse_state.ts";
import { BRANCHES } from "./ports.ts";
import { wordsOf } from "./words.ts";

export type Gate = Required<GateSetting>;

export interface Standing {
  readonly gate: Gate;
  readonly listed: boolean;
  readonly ticked: boolean;
  /** What holds it open and how to clear it, or null when it is met. */
  readonly open: string | null;
}

const BUILT_IN: readonly GateSetting[] = [
  { marker: "Code review loop", how: "review the change until no serious finding is left" },
  { marker: "Simplified", how: "make a simplification pass" },
  { marker: "Verified", how: "get the tests, lint and type check to pass", evidence: "checks" },
  {
    marker: "E2E verified",
    how: "make an end-to-end run and save its report, or add `N/A: <reason>`",
    required: false,
    evidence: "report",
  },
];

const RUN_CHECKS = "run `claudetto checks` in a call of its own";

export function gatesOf(config: Config): Gate[] {
  return config.values(options).gates.flatMap((setting) => {
    const given = typeof setting === "string" ? { marker: setting } : setting;
    const builtIn = BUILT_IN.find(({ marker }) => wordsOf(marker) === wordsOf(given.marker));
    const gate: Gate = { how: "do that step", required: true, evidence: "none", ...builtIn, ...given };
    return wordsOf(gate.marker) ? [{ ...gate, marker: oneLine(gate.marker, 80), how: oneLine(gate.how) }] : [];
  });
}

/** Each gate by the checklist alone, and then, for a ticked one, by its evidence. */
export function standings(scope: Scope, root: string, { items }: Workflow): Promise<Standing[]> {
  return Promise.all(
    gatesOf(scope.config).map(async (gate) => {
      const own = itemsUnder(gate.marker, items);
      const listed = own.length > 0;
      return {
        gate,
        listed,
        ticked: listed && own.every(({ ticked }) => ticked),
        open: await whyOpen(scope, root, gate, own),
      };
    }),
  );
}

async function whyOpen(scope: Scope, root: string, gate: Gate, items: readonly Item[]): Promise<string | null> {
  const { marker, required, evidence } = gate;
  if (items.length === 0 && !required) return null;
  const unticked = items.find(({ ticked }) => !ticked);
  const checks: Evidence = evidence === "checks" ? await evidenceFor(scope, root) : { state: "none" };
  const proof = lackOfProof(checks);
  const how = proof?.how ?? gate.how;
  if (items.length === 0) return `is not in the checklist: ${how}, then add ${code(`- [x] ${marker}`, 100)}`;
  if (unticked?.ticked === null) return `has a box on line ${unticked.line} that is neither \`[ ]\` nor \`[x]\``;
  if (unticked) return `is unticked on line ${unticked.line}: ${how}, then tick it`;
  if (proof) return `is ticked, but ${proof.fact}: ${how}`;
  // What git cannot tell is not held against the change.
  const lacksReport = evidence === "report" && !items.every(isExcused) &&
    !await hasFreshReport(scope, root).catch(() => true);
  const reports = oneLine(scope.config.values(options).reports);
  return lacksReport ? `is ticked, but no ${reports}/*.md is newer than the start of this branch: ${how}` : null;
}

function lackOfProof(evidence: Evidence): { fact: string; how: string } | undefined {
  if (evidence.state === "untrusted") {
    return {
      fact: "this project's checks are not trusted yet",
      how: `ask the user to trust the project's checks with \`claudetto setup --trust\`, and ${RUN_CHECKS}`,
    };
  }
  if (!("commands" in evidence)) return;
  const commands = listOf(evidence.commands.map((command) => code(command)));
  if (evidence.state === "failed") return { fact: `${commands} failed`, how: `fix what failed, and ${RUN_CHECKS}` };
  const fact = evidence.state === "stale" ? "files have changed since the checks ran" : `${commands} did not run yet`;
  return { fact, how: RUN_CHECKS };
}

function isExcused({ text }: Item): boolean {
  const reason = /\bN\/A[*_`\s]*:(.*)/i.exec(text)?.[1] ?? "";
  return !["", "reason"].includes(wordsOf(reason));
}

async function hasFreshReport({ world, config }: Scope, root: string): Promise<boolean> {
  const branches = world.use(BRANCHES);
  const trunk = await branches.defaultBranch(root);
  const fork = trunk === null ? null : await branches.fork(root, trunk);
  if (!fork || fork.isHead) return true;
  const folder = resolve(root, config.values(options).reports);
  return (world.files.list(folder) ?? []).some((name) => {
    const info = /\.md$/i.test(name) ? world.files.stat(`${folder}/${name}`) : null;
    return info?.kind === "file" && info.mtimeMs > fork.at;
  });
}

/** The open gates, a sentence each, and how to tick one: Claude Code refuses an unattended edit under `.claude/`. */
export function openGates(all: readonly Standing[]): string[] {
  const held = all.filter(({ open }) => open !== null);
  const hint = held.some(({ ticked }) => !ticked) ? ['To tick one, run `claudetto workflow set --tick "GATE"`.'] : [];
  return [...held.map(({ gate, open }) => `${gate.marker} ${open}.`), ...hint];
}
