/** Which package names a project already holds, and so need no request. */
import { join } from "pathe";
import { MAX_FILE_BYTES } from "../../kernel/limits.ts";
import { type Fields, isFields, parseFields } from "../../kernel/values.ts";
import { namesIn, readText, statOf, upward } from "../disk.ts";
import { checkout } from "../files.ts";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const MAX_WORKSPACE_FOLDERS = 5_000;

const npmLock = (name: string): string => String.raw`node_modules/${name}"|"${name}": ?\{\s*"version"`;

/** Where each lockfile spells a whole name. Parsing one of several megabytes would take longer than the request. */
const LOCKFILES: Readonly<Record<string, (name: string) => string>> = {
  "package-lock.json": npmLock,
  "npm-shrinkwrap.json": npmLock,
  "pnpm-lock.yaml": (name) => String.raw`\n  ['"]?/?${name}[@/]\d`,
  "yarn.lock": (name) => String.raw`(?:^|\n|, )"?${name}@`,
  "bun.lock": (name) => String.raw`\[\s*"${name}@`,
};

export function manifestIn(dir: string): Fields | null {
  return parseFields(readText(join(dir, "package.json"), MAX_FILE_BYTES) ?? "null");
}

/** `dir` and the folders above it, as far as its work tree goes. */
export function foldersAround(dir: string): string[] {
  return [...upward(dir, checkout(dir)?.root)];
}

export async function knownNames(dir: string, names: readonly string[]): Promise<string[]> {
  let open = [...names];
  const settle = (holds: (name: string) => boolean): void => void (open = open.filter((name) => !holds(name)));
  for (const folder of foldersAround(dir)) {
    const manifest = manifestIn(folder) ?? {};
    settle((name) =>
      DEPENDENCY_FIELDS.some((field) => isFields(manifest[field]) && Object.hasOwn(manifest[field], name))
    );
    for (const [file, pattern] of Object.entries(LOCKFILES)) {
      const text = open.length > 0 ? readText(join(folder, file), MAX_FILE_BYTES) : null;
      if (text) settle((name) => new RegExp(pattern(name.replaceAll(".", "\\."))).test(text));
    }
    if (open.length === 0) break;
    const members = new Set((await workspaceMembers(folder, manifest)).map((member) => manifestIn(member)?.name));
    settle((name) => members.has(name));
  }
  return names.filter((name) => !open.includes(name));
}

/** The folders of the workspace whose root is `dir`. */
async function workspaceMembers(dir: string, { workspaces }: Fields): Promise<string[]> {
  const pnpm = await readYaml(join(dir, "pnpm-workspace.yaml"));
  const listed = [isFields(workspaces) ? workspaces.packages : workspaces, pnpm.packages].flat();
  const globs = listed.filter((glob) => typeof glob === "string" && glob !== "" && !glob.startsWith("!")) as string[];
  if (globs.length === 0) return [];
  const { default: picomatch } = await import("picomatch/posix.js");
  let budget = MAX_WORKSPACE_FOLDERS;
  const below = (folder: string): string[] =>
    (budget-- > 0 && statOf(folder)?.isDirectory ? namesIn(folder) ?? [] : [])
      .filter((name) => name !== "node_modules" && !name.startsWith("."));
  const expand = (folder: string, [part, ...rest]: string[]): string[] => {
    if (part === undefined) return [folder];
    if (part === "**") {
      return [
        ...expand(folder, rest),
        ...below(folder).flatMap((name) => expand(join(folder, name), [part, ...rest])),
      ];
    }
    const matches = picomatch(part);
    return (/[*?{[]/.test(part) ? below(folder).filter((name) => matches(name)) : [part])
      .flatMap((name) => expand(join(folder, name), rest));
  };
  return globs.flatMap((glob) => expand(dir, glob.split("/").filter(Boolean)));
}

/** A YAML file's mapping. One that is missing or broken sets nothing: the package manager will report it. */
export async function readYaml(path: string): Promise<Fields> {
  const text = readText(path, MAX_FILE_BYTES);
  if (text === null) return {};
  const document = (await import("yaml")).parseDocument(text);
  const value: unknown = document.errors.length === 0 && document.toJS();
  return isFields(value) ? value : {};
}
