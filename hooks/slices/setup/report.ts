/** What setup tells the user. */
import { structuredPatch } from "diff";
import { isAbsolute } from "pathe";
import { runGit } from "../../adapters/git_process.ts";
import type { Cli } from "../../kernel/command.ts";
import { userConfigPath } from "../../kernel/config/load.ts";
import type { Colors } from "../../kernel/ports/terminal.ts";
import { redact } from "../../kernel/redact.ts";
import type { Scope } from "../../kernel/scope.ts";

import { count, listOf, printable } from "../../kernel/text.ts";
import { wholePlugins } from "./installed.ts";
import { clientSettings } from "../../kernel/client_settings.ts";
import type { Plan } from "./plan.ts";
import { stableFolder } from "./record.ts";

/** A unified diff. Settings may hold a token, and the setup skill shows this to the model. */
export function diffOf(path: string, before: string | null, after: string | null): string {
  const [old, now] = [before, after].map((text) => redact(printable(text ?? "")));
  const lines = structuredPatch("", "", old, now, "", "", { context: 2 }).hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return lines.length === 0 ? "" : [`--- ${printable(path)}`, `+++ ${printable(path)}`, ...lines].join("\n");
}

export function coloured(diff: string, colors: Colors): string {
  const paints: Record<string, (text: string) => string> = { "+": colors.green, "-": colors.red, "@": colors.cyan };
  return diff.split("\n").map((line) => paints[line[0]]?.(line) ?? line).join("\n");
}

export interface Lack {
  readonly slice: string;
  readonly missing: string;
  /** The command that gets it. */
  readonly install: string;
}

/** What slices that are on need and do not find: a program on `PATH`, or its file in this repository. */
export function missingTools({ slices, config, world: { files }, project }: Scope): Lack[] {
  return slices.filter(({ name }) => config.isOn(name)).flatMap(({ name: slice, needs = [] }) =>
    needs.flatMap(({ program, install, inProject }) => {
      if (!files.which(program)) return { slice, missing: program, install };
      if (
        !inProject || !files.checkout(project.dir()) || files.nearest(project.dir(), [inProject.file], project.root())
      ) return [];
      return { slice, missing: inProject.file, install: inProject.make };
    })
  );
}

/** Each change, as it ends "Would …". */
export function changesOf({ cli, file, text, copies, binary, plugins, features, install }: Plan): string[] {
  const real = cli.world.files.realPath(file.path);
  const linked = cli.world.files.stat(file.path)?.link ? ` (a link to ${real})` : "";

  return [
    copies.length > 0 && `copy claudetto to ${binary}`,
    ...plugins.map(({ dir, differing, stale }) =>
      `${differing.length > 0 ? "write" : "remove"} ${count(differing.length || stale.length, "plugin file")} in ${dir}`
    ),
    features.length > 0 && `turn on ${listOf(features, 20)} in ${userConfigPath(cli.world)}`,
    text !== file.text &&
    `write ${install.resident ? "resident hooks" : "hooks"} and settings in ${file.path}${linked}`,
  ].filter((line) => line !== false);
}

export async function warningsOf({ cli, kept, binary, install }: Plan): Promise<string[]> {
  const ignoring = install.place === "local" &&
    await runGit(cli.host, cli.project.root(), ["check-ignore", "--quiet", install.file]).catch(() => null);
  const settings = clientSettings(cli);
  const plugins = wholePlugins(settings);
  return [
    kept.length > 0 && `Kept your own ${listOf(kept, 20)}.`,
    install.place === "project" && teamWarning(binary),
    install.place === "project" && install.resident &&
    "Each teammate must run this too, or they have no resident server.",
    Boolean(ignoring && ignoring.code === 1) && `Git does not ignore ${install.file}, which is for your machine alone.`,
    install.resident &&
    "`claude --strict-mcp-config` drops the resident server, and then every guarded call is blocked. `--spawned` goes back.",
    settings.find((one) => "disableAllHooks" in one)?.disableAllHooks === true &&
    "disableAllHooks is set, so no hook will run until you remove it.",
    plugins.length > 0 &&
    `The plugin ${plugins[0]} has hooks too. Each event is handled once, but starts two processes.`,
    ...missingTools(cli).map(({ slice, missing, install }) =>
      `${slice} needs ${missing}, which is missing: ${install}`
    ),
  ].filter((line) => line !== false);
}

function teamWarning(binary: string): string {
  const needed = "Project scope needs claudetto on every teammate's machine, or their guarded calls are blocked";
  return isAbsolute(binary)
    ? `${needed}. These hooks name a path on yours: before you commit them, run this with \`--binary claudetto\`.`
    : `${needed}: each must have \`${binary}\` on PATH.`;
}

export function pathAdvice({ world }: Cli): string[] {
  return world.files.which("claudetto") ? [] : [`To run \`claudetto\` by name, add ${stableFolder(world)} to PATH.`];
}
