/** All that doctor checks without starting a hook. */
import { BUILD } from "#build";
import valid from "semver/functions/valid.js";
import gt from "semver/functions/gt.js";
import { runProgram } from "../../hooks/adapters/process.ts";
import { TESTED_CLIENT } from "../../hooks/kernel/client.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { trustRequests, unknownRules } from "../../hooks/kernel/config/review.ts";
import { minutesLeft, pausedUntil } from "../../hooks/kernel/pause.ts";
import { rulesOf } from "../../hooks/kernel/slice.ts";
import { count, listOf } from "../../hooks/kernel/text.ts";
import { compareCompanions } from "../../hooks/slices/setup/companion.ts";
import { clientVersion, DIFFERENCES, managedSettings } from "../../hooks/slices/setup/differences.ts";
import { found, missingHooks } from "../../hooks/slices/setup/drift.ts";
import { isBySetup } from "../../hooks/slices/setup/installed.ts";
import { allInstalls, stableBinary } from "../../hooks/slices/setup/record.ts";
import { missingTools } from "../../hooks/slices/setup/report.ts";
import { layoutProblems } from "../../hooks/slices/statusline/layout.ts";
import { fail, note, ok, type Remark, warn } from "./remark.ts";
import type { Source, Sources } from "./sources.ts";

const VERSION_TIMEOUT_MS = 10_000;
const ALL = 100;

export function installRemarks(cli: Cli, { sources, faults }: Sources): Remark[] {
  const used = sources.filter(({ hooks }) => hooks.length > 0);
  const remarks = [...faults, ...switchedOff(cli, sources)];
  if (used.length === 0) {
    return faults.length > 0
      ? remarks
      : [...remarks, fail("No hook of claudetto is installed.", "Run `claudetto setup --apply`.")];
  }
  const installed = used.flatMap(({ hooks }) => hooks);
  const missing = missingHooks(cli, installed);
  if (missing.length > 0) {
    const level = installed.some(isBySetup) ? fail : warn;
    remarks.push(level(`The config needs hooks that are not installed: ${listOf(missing, ALL)}.`, used[0].fix));
  }
  for (const { hooks, path, fix } of used) {
    const guards = hooks.filter(({ event, hook }) => event === "PreToolUse" && !hook.async);
    if (guards.some(({ hook }) => hook.if || hook.onFailure !== "block")) {
      remarks.push(
        warn(`A guard in ${path} has an "if" or lacks "onFailure": "block", so a call can slip past it.`, fix),
      );
    }
  }
  if (used.length === 1) return remarks;
  const twice = `claudetto is installed in ${listOf(used.map(({ place }) => place), ALL)} scope`;
  const handWritten = used.find(({ hooks }) => !hooks.some(isBySetup));
  return [
    ...remarks,
    handWritten
      ? warn(`${twice}, and the hooks written by hand handle each event a second time.`, handWritten.fix)
      : note(`${twice}. Each event is handled once, but each install starts a process for it.`),
  ];
}

function switchedOff({ world }: Cli, sources: readonly Source[]): Remark[] {
  const policy = managedSettings(world);
  const key = ["disableAllHooks", "allowManagedHooksOnly"].find((key) => policy[key] === true);
  if (key) return [fail(`The managed policy sets ${key}, so these hooks do not run.`, "Ask your administrator.")];
  const decider = sources.findLast(({ value }) => typeof value.disableAllHooks === "boolean");
  if (!decider?.value.disableAllHooks) return [];
  return [fail(`${decider.path} sets disableAllHooks, so no hook runs.`, "Remove that key.")];
}

export async function configRemarks(cli: Cli): Promise<Remark[]> {
  const { config, world, slices } = cli;
  const fault = world.store.fault();
  const { data } = world.env.places();
  const unknown = await unknownRules(cli);
  const waiting = (await trustRequests(cli)).filter((entry) => !config.granted(entry));
  const until = await pausedUntil(cli);
  const off = slices.filter(({ name }) => !config.isOn(name)).map(({ name }) => name);
  const rulesOff = (await rulesOf(slices.filter(({ name }) => config.isOn(name)), config))
    .filter(({ rule, slice }) => config.level(rule, slice) === "off").map(({ rule }) => rule.id);
  const trust = "Read the config, and run `claudetto setup --trust`.";
  return [
    ...config.problems.map((text) => (text.startsWith("Cannot use") ? fail : warn)(text, "Correct the file.")),
    config.problems.length === 0 && ok("The config is valid."),
    unknown.length > 0 && warn(`The config sets ${listOf(unknown, ALL)}, but there is no such rule.`),
    ...layoutProblems(cli).map((text) => warn(text)),
    fault === null
      ? ok(`The data folder ${data} can be written.`)
      : fail(`Cannot write to ${data}: ${fault}.`, "Make it writable, or set CLAUDETTO_DATA to a folder that is."),
    until !== null && warn(`The guards are paused here for ${count(minutesLeft(until, cli), "more minute")}.`),
    waiting.length > 0
      ? warn(
        `Not trusted, and so not applied: ${listOf(waiting.map((one) => `${one.section}.${one.key}`), ALL)}.`,
        trust,
      )
      : !await config.trusted() && note("This project is not trusted, so none of its programs is run."),
    ...missingTools(cli).map(({ slice, missing, install }) =>
      warn(`${slice} needs ${missing}, which is missing.`, install)
    ),
    off.length > 0 && note(`Features that are off: ${off.join(", ")}.`),
    rulesOff.length > 0 && note(`Rules that are off: ${rulesOff.join(", ")}.`),
  ].filter((remark) => remark !== false);
}

export async function versionRemarks(cli: Cli): Promise<Remark[]> {
  const { world } = cli;
  const versionOf = async (program: string): Promise<string | undefined> => {
    const options = { cwd: world.env.places().temp, timeoutMs: VERSION_TIMEOUT_MS };
    return (await runProgram(cli.host, program, ["--version"], options).catch(() => null))?.stdout.trim();
  };
  const client = clientVersion(world) ?? valid((await versionOf("claude"))?.split(" ")[0] ?? "") ?? undefined;
  const differences = await Promise.all(DIFFERENCES.map(async (one) => {
    const fact = cli.config.level(one, "setup") !== "off" && await found(one, cli, client);
    return fact ? [warn(fact, one.instead)] : [];
  }));

  const installs = allInstalls(world);
  const copy = installs.some(({ binary }) => !binary) && await versionOf(stableBinary(world));
  const own = `claudetto ${BUILD.version} (${BUILD.commit})`;
  const [stale] = await compareCompanions(cli, installs);
  const update = "Run `claudetto setup --apply`.";
  return [
    copy && copy !== own
      ? warn(`The hooks run ${copy}, and this is ${own}.`, "Run `claudetto setup --apply` with the one that you want.")
      : stale && warn(`The plugin in ${stale.dir} is out of date.`, update),
    client === TESTED_CLIENT && ok(`Claude Code ${client} is the tested release.`),
    client && gt(client, TESTED_CLIENT) &&
    note(`Claude Code ${client} is newer than ${TESTED_CLIENT}, the tested release.`),
    ...differences.flat(),
  ].filter((remark): remark is Remark => Boolean(remark));
}
