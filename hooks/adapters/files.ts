import { basename, dirname, isAbsolute, join, resolve } from "pathe";
import { sha256 } from "../kernel/hash.ts";
import { MAX_FILE_BYTES } from "../kernel/limits.ts";
import type { Checkout, FileInfo, FilesPort } from "../kernel/ports/files.ts";
import type { Host } from "../kernel/world.ts";
import { namesIn, readText, realPathOf, replaceFile, statOf, unlessAbsent, upward } from "./disk.ts";
import { readAt } from "./lines.ts";

const MAX_POINTER_BYTES = 8192;

export function filesPort(host: Host): FilesPort {
  return {
    read: (path, maxBytes = MAX_FILE_BYTES) => readText(path, maxBytes),
    holds,
    stat,
    list: namesIn,
    realPath: (path) => realPathOf(path),
    nearest,
    which: (program) => which(host, program),
    checkout,
    projectId: async (dir) => (await sha256(realPathOf(checkout(dir)?.main ?? dir))).slice(0, 16),
    write,
    remove: (path) => void unlessAbsent(() => Deno.removeSync(path)),
  };
}

function holds(path: string, text: string, start: number, end: number): boolean {
  if (!statOf(path)?.isFile) return false;
  const file = Deno.openSync(path);
  try {
    return new TextDecoder().decode(readAt(file, start, end - start)).includes(text);
  } finally {
    file.close();
  }
}

function stat(path: string): FileInfo | null {
  const own = unlessAbsent(() => Deno.lstatSync(path));
  if (!own) return null;
  const info = (own.isSymlink && statOf(path)) || own;
  const kind = info.isFile ? "file" : info.isDirectory ? "folder" : "other";
  return { kind, size: info.size, mtimeMs: info.mtime?.getTime() ?? 0, link: own.isSymlink };
}

/** A folder that may not be entered holds nothing that can be used. */
function reachable(path: string): Deno.FileInfo | null {
  try {
    return Deno.statSync(path);
  } catch {
    return null;
  }
}

export function nearest(dir: string, names: readonly string[], top?: string): string | null {
  for (const folder of upward(dir, top)) {
    for (const name of names) if (reachable(join(folder, name))) return join(folder, name);
  }
  return null;
}

/** Relative entries of `PATH` are passed over: they would let a project supply the program. */
export function which(host: Host, program: string): string | null {
  const windows = Deno.build.os === "windows";
  const endings = windows ? [".exe", ".cmd", ".bat", ""] : [""];
  const paths = (host.env("PATH") ?? "").split(windows ? ";" : ":").filter(isAbsolute)
    .flatMap((dir) => endings.map((ending) => join(dir, program + ending)));
  return paths.find((path) => {
    const info = reachable(path);
    return info?.isFile && (windows || ((info.mode ?? 0) & 0o111) !== 0);
  }) ?? null;
}

export function checkout(dir: string): Checkout | null {
  for (const root of upward(dir)) {
    const dotGit = join(root, ".git");
    const info = reachable(dotGit);
    if (info?.isDirectory) return { root, main: root, gitDir: dotGit };
    const target = info && /^gitdir: (.+)/.exec(readText(dotGit, MAX_POINTER_BYTES) ?? "")?.[1].trim();
    if (!target) continue;
    const gitDir = resolve(root, target);
    return { root, main: mainOf(dotGit, gitDir) ?? root, gitDir };
  }
  return null;
}

/** A worktree shares its repository's trust, so the repository must name it too: a `.git` file alone proves nothing. */
function mainOf(dotGit: string, gitDir: string): string | null {
  const [common, back] = ["commondir", "gitdir"].map((name) => readText(join(gitDir, name), MAX_POINTER_BYTES)?.trim());
  if (!common || !back || realPathOf(resolve(gitDir, back)) !== realPathOf(dotGit)) return null;
  const repository = resolve(gitDir, common);
  if (realPathOf(dirname(gitDir)) !== realPathOf(join(repository, "worktrees"))) return null;
  return basename(repository) === ".git" ? dirname(repository) : repository;
}

function write(path: string, text: string, within?: string): void {
  const real = realPathOf(path);
  if (within !== undefined && !real.startsWith(join(realPathOf(within), "/"))) {
    throw new Error(`Cannot write ${path}: a link leads it out of ${within}`);
  }
  const mode = statOf(real)?.mode;
  replaceFile(real, text, { file: mode ? mode & 0o777 : undefined });
}
