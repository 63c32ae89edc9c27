import { resolve } from "pathe";
import { command, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { code } from "../../kernel/text.ts";
import { chosen } from "./features.ts";
import { install } from "./install.ts";
import { plugin } from "./plugin_command.ts";
import { PLACES } from "./settings_file.ts";
import { trust, untrust } from "./trust.ts";
import { undo } from "./undo.ts";

/** Each job other than installing, with the flags that go with it. */
const JOBS: Readonly<Record<string, readonly string[]>> = {
  undo: ["scope"],
  trust: [],
  untrust: [],
  plugin: ["check", "binary", "resident"],
};

export default command({
  details: "Without a flag, it shows what it would change in Claude Code's settings, and writes nothing.",
  flags: {
    apply: { doc: "Back up the settings file and write the change" },
    undo: { doc: "Restore the file, or remove only claudetto's entries if it has changed since" },
    scope: { value: "SCOPE", doc: "user (default), project (shared with the team) or local (this project, only you)" },
    with: { value: "NAMES", multiple: true, doc: "Turn on these opt-in features in your config" },
    resident: { doc: "Answer hooks from one resident process, which is faster" },
    spawned: { doc: "Go back to one process for each event" },
    binary: { value: "PROGRAM", doc: "Have the hooks run this path, or this name on PATH, in place of a copy" },
    plugin: { value: "DIR", doc: "Generate the whole plugin, with its hooks and a local marketplace" },
    check: { doc: "With --plugin: write nothing, and exit 1 if a file differs or has no source" },
    trust: { doc: "Let this project's config run programs, name URLs and loosen guards" },
    untrust: { doc: "Take that trust back" },
    ...JSON_FLAG,
  },
  run(cli, flags): Promise<number | void> {
    checkTogether(Object.keys(flags).filter((name) => name !== "json"));
    const place = PLACES.find((place) => place === (flags.scope ?? "user").toLowerCase());
    if (!place) throw new UsageError(`Cannot use --scope ${code(flags.scope!)}: it takes user, project or local.`);
    if (flags.plugin === "" || flags.binary === "") throw new UsageError("Cannot use an empty path.");
    const binary = flags.binary && /[\\/]/.test(flags.binary) ? resolve(cli.cwd, flags.binary) : flags.binary;

    if (flags.trust) return trust(cli, flags.json);
    if (flags.untrust) return untrust(cli, flags.json);
    if (flags.undo) return undo(cli, place, flags.json);
    if (flags.plugin) return plugin(cli, flags.plugin, { ...flags, binary });
    const resident = flags.spawned ? false : flags.resident;
    const features = chosen(cli, flags.with?.join(",") ?? "");
    return install(cli, { place, resident, binary, features }, flags.apply, flags.json);
  },
});

function checkTogether(given: readonly string[]): void {
  const job = given.find((name) => Object.hasOwn(JOBS, name)) ?? (given.includes("spawned") ? "spawned" : undefined);
  const odd = given.find((name) =>
    job === "spawned" ? name === "resident" : job && name !== job && !JOBS[job].includes(name)
  );
  if (odd) throw new UsageError(`Cannot use --${odd} with --${job}.`);
  if (given.includes("check") && job !== "plugin") throw new UsageError("Cannot use --check without --plugin DIR.");
}
