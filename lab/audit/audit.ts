/** Puts past tool calls to the guards. */
import type { Cli } from "../../hooks/kernel/command.ts";
import { type Config, configFrom, type Layer } from "../../hooks/kernel/config/config.ts";
import { openScope } from "../../hooks/kernel/config/load.ts";
import { dispatch, type Outcome } from "../../hooks/kernel/dispatch.ts";
import { isOnline, OFFLINE } from "../../hooks/kernel/dry_run.ts";
import { isObjection, type Objection } from "../../hooks/kernel/finding.ts";
import { quickHash } from "../../hooks/kernel/hash.ts";
import { redact } from "../../hooks/kernel/redact.ts";
import { projectAt } from "../../hooks/kernel/scope.ts";
import type { Slice } from "../../hooks/kernel/slice.ts";
import { factKey, type Request, type Source, worldOver } from "../../hooks/kernel/world.ts";
import { describeCall } from "../sandbox/scenario.ts";
import { dryRunSource, isOfToday } from "./dry_run.ts";
import type { PastCall } from "./history.ts";

/** What one rule says of a call. */
export interface Verdict {
  rule: string;
  outcome: string;
  reason: string;
  /** The facts of today that the rule read, such as `tree.changes /home/dev/app`. Empty: the call alone decides. */
  facts: string[];
}

/** What the guards say of one past call. */
export interface Row {
  /** For `--save`. */
  id: string;
  time: string;
  project: string;
  session: string;
  call: string;
  verdicts: Verdict[];
  /** The verdicts under the other config, if they differ. */
  after?: Verdict[];
  /** A guard looked at git, or at another fact of today that a port gave. */
  usedToday: boolean;
  /** A guard needed a server. */
  unchecked: boolean;
}

export interface AuditOptions {
  online: boolean;
  /** Makes the user's config that is to be compared from the present one. */
  change?: (user: Layer) => Layer;
}

/** The id of a call's row, which stays the same as history grows. */
export function rowId({ payload, time }: PastCall): string {
  return quickHash(JSON.stringify([payload.tool_use_id, time, payload.tool_input])).slice(-8);
}

/** Judges the calls of one transcript, which began in `project`. */
export async function sessionAuditor(
  cli: Cli,
  project: string,
  { online, change }: AuditOptions,
): Promise<(call: PastCall) => Promise<Row>> {
  const source = dryRunSource(cli, project, online);
  const { config } = await openScope(worldOver(source), cli.slices, project);
  const slices = cli.slices.map((slice) => ({
    ...slice,
    handlers: slice.handlers?.filter(({ phase }) => phase !== "observe" && phase !== "answer"),
  }));
  const now = judgeWith(source, slices, config);
  const then = change && judgeWith(source, slices, configFrom(cli.slices, { ...config, user: change(config.user) }));

  return async (call) => {
    const { verdicts, requests } = await now(call);
    const after = (await then?.(call))?.verdicts;
    const gist = (list: Verdict[]): string => list.map(({ rule, outcome }) => `${rule} ${outcome}`).sort().join();
    const { tool_name: tool, tool_input: input, session_id: session } = call.payload;
    const isListed = verdicts.length > 0 || Boolean(after?.length);
    return {
      id: rowId(call),
      time: call.time,
      project,
      session,
      call: isListed ? redact(describeCall({ tool, input })) : "",
      verdicts,
      after: after && gist(after) !== gist(verdicts) ? after : undefined,
      usedToday: requests.some((request) => isOfToday(request) && request.port.name !== "files"),
      unchecked: !online && requests.some(isOnline),
    };
  };
}

function judgeWith(
  source: Source,
  slices: readonly Slice[],
  config: Config,
): (call: PastCall) => Promise<{ verdicts: Verdict[]; requests: Request[] }> {
  const approved = new Set<string>();

  async function run(
    { payload }: PastCall,
    config: Config,
    only?: string[],
  ): Promise<Outcome & { requests: Request[] }> {
    const requests: Request[] = [];
    const world = worldOver((request) => (requests.push(request), source(request)));
    const scope = { world, slices, config, project: projectAt(world, payload.cwd) };
    return { ...await dispatch(payload, scope, { only }), requests };
  }

  /** The session went on, so an ask that is put once a session counts once. */
  function isNew({ kind, rule, approval }: Objection): boolean {
    const key = `${rule} ${approval}`;
    return kind !== "ask" || approval === undefined || !approved.has(key) && Boolean(approved.add(key));
  }

  return async (call) => {
    const { findings, watches, requests } = await run(call, config);
    const objections = findings.filter(isObjection).filter(({ text }) => !text.includes(OFFLINE)).filter(isNew);
    const verdicts: Verdict[] = [];
    for (const { rule = "unknown", kind, text } of objections) {
      if (verdicts.some((verdict) => verdict.rule === rule)) continue;
      // Other rules read facts too, so this one is run again alone.
      const alone: Config = { ...config, level: (one, slice) => one.id === rule ? config.level(one, slice) : "off" };
      const slice = watches.find((watch) => watch.rule === rule)?.slice;
      const read = slice && requests.some(isOfToday) ? (await run(call, alone, [slice])).requests : requests;
      const facts = [...new Set(read.filter(isOfToday).map((request) => redact(factKey(request))))];
      verdicts.push({ rule, outcome: kind, reason: redact(text), facts });
    }
    return { verdicts, requests };
  };
}
