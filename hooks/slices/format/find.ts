/** Finds the formatter that a project has set up for a file. Most edits end here, with none. */
import { dirname, resolve } from "pathe";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { FilesPort } from "../../kernel/ports/files.ts";

export type FormatterName = "ruff" | "prettier" | "biome" | "deno";

/** An edited file with a formatter. Its paths are real ones. */
export interface Edited {
  readonly path: string;
  /** The top of its work tree, or the project's folder outside git. */
  readonly top: string;
  readonly formatter: FormatterName;
  /** The folder that holds the formatter's settings. */
  readonly folder: string;
}

export async function onEdit(hook: Hook<"PostToolUse">): Promise<Findings> {
  const { files } = hook.world;
  const path = files.realPath(resolve(hook.event.cwd, String(hook.event.tool_input.file_path)));
  const top = topOf(path, hook);
  for (let folder = dirname(path); top !== null; folder = dirname(folder)) {
    const formatter = /\.(pyi?|ipynb)$/i.test(path) ? pythonIn(folder, top, files) : await webIn(folder, path, files);
    if (formatter) return (await import("./run.ts")).formatFile({ path, top, formatter, folder }, hook);
    if (folder === top) return;
  }
}

/** Trust covers the project and its worktrees, but no other repository that lies inside it. */
function topOf(path: string, { world: { files }, project }: Hook): string | null {
  const [own, its] = [files.checkout(project.dir()), files.checkout(dirname(path))];
  if (own || its) return own && its && files.realPath(own.main) === files.realPath(its.main) ? its.root : null;
  const top = files.realPath(project.dir());
  return path.startsWith(`${top}/`) ? top : null;
}

function pythonIn(folder: string, top: string, files: FilesPort): FormatterName | undefined {
  const names = files.list(folder) ?? [];
  if (names.includes("ruff.toml") || names.includes(".ruff.toml")) return "ruff";
  if (!names.includes("pyproject.toml")) return;
  // It has a section or is a dependency, is installed in the project, or is one of its commit hooks.
  const mentions = (path: string): boolean => /^[^#\n]*\bruff\b/m.test(files.read(path) ?? "");
  const uses = mentions(`${folder}/pyproject.toml`) || mentions(`${top}/.pre-commit-config.yaml`) ||
    files.stat(`${folder}/.venv/bin/ruff`) || files.stat(`${folder}/.venv/Scripts/ruff.exe`);
  return uses ? "ruff" : undefined;
}

async function webIn(folder: string, path: string, files: FilesPort): Promise<FormatterName | undefined> {
  const names = (files.list(folder) ?? []).filter((name) => /^\.?(biome|prettier|deno|package)/.test(name));
  const biome = names.find((name) => /^\.?biome\.jsonc?$/.test(name));
  if (biome && (await import("./biome.ts")).biomeFormats(files.read(`${folder}/${biome}`), path)) return "biome";
  if (names.some((name) => name.startsWith(".prettier") || name.startsWith("prettier.config."))) return "prettier";
  const manifest = names.includes("package.json") && files.read(`${folder}/package.json`);
  if (manifest && /"prettier"\s*:/.test(manifest)) return "prettier";
  return names.includes("deno.json") || names.includes("deno.jsonc") ? "deno" : undefined;
}
