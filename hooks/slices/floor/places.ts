/** What kind of place a path is. */
import { dirname, resolve } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { wildcardSource } from "../../kernel/shell/wildcard.ts";
import { options } from "./options.ts";

const TEMP = /^(\/private)?\/(tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/T|dev\/shm)(?=\/|$)/;
const SYSTEM_NAMES =
  "bin boot dev etc home lib lib32 lib64 media mnt opt proc root run sbin snap srv sys usr var nix " +
  "Applications Library System Users Volumes private";
const SYSTEM_TOP = `(/private)?/(${SYSTEM_NAMES.replaceAll(" ", "|")})|[A-Z]:/(Windows|Users|Program[^/]*)`;
const SYSTEM_FOLDER = new RegExp(
  `^(${SYSTEM_TOP}|/usr(/local)?/(bin|sbin|lib|lib64|share|include)|/usr/local|/var/lib|([A-Z]:)?/(home|Users)/[^/]+|C:/Windows/System32)$`,
  "i",
);
const UNDER_SYSTEM = new RegExp(`^(${SYSTEM_TOP}|/data|/backups?)(/|$)`, "i");

/** Whether `path` is `folder` or lies in it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Whether `path` is, or lies in, something that a path or glob names. */
export function covers(pattern: string, path: string): boolean {
  return isWithin(path, pattern) || /[*?]/.test(pattern) && new RegExp(`^${wildcardSource(pattern)}(/|$)`).test(path);
}

/** The home folder and the project, each also under its real path. */
function guarded({ world, project }: Hook): { homes: string[]; projects: string[] } {
  const both = (path: string): string[] => [path, world.files.realPath(path)];
  return { homes: both(world.env.places().home), projects: both(project.root()) };
}

/** Whether a path is throwaway space: in a temp folder, and no part of the home, the project or one of its worktrees. */
export function isScratch(path: string, hook: Hook): boolean {
  const { files, env } = hook.world;
  const { temp } = env.places();
  if (!TEMP.test(path) && !isWithin(path, temp)) return false;
  const { homes, projects } = guarded(hook);
  // On Windows the temp folder lies in the home folder.
  const owns = (folder: string): boolean =>
    isWithin(path, folder) && !(isWithin(path, temp) && isWithin(dirname(temp), folder));
  if ([...homes, ...projects].some((folder) => owns(folder) || isWithin(folder, path))) return false;
  const checkout = files.checkout(path);
  return !checkout || checkout.main === checkout.root || checkout.main !== files.checkout(projects[0])?.main;
}

/** Whether the config lists a path as one that can always go. */
export function isDisposable(path: string, hook: Hook): boolean {
  return hook.config.values(options).disposable.some((pattern) => {
    const { homes, projects } = guarded(hook);
    return covers(resolve(projects[1], pattern.replace(/^~(?=[\\/])/, () => homes[1])), path);
  });
}

/** Names `/`, the home folder, a folder that holds it, or a system folder. Null for any other path. */
export function systemPlace(path: string, hook: Hook): string | null {
  if (/^([A-Z]:)?\/?$/i.test(path)) return "the whole file system";
  const { homes, projects } = guarded(hook);
  if (homes.includes(path)) return "the home folder";
  if (homes.some((home) => isWithin(home, path))) return `${path}, which holds the home folder`;
  return isSystemFolder(path) && !projects.includes(path) ? `the system folder ${path}` : null;
}

/** Whether a path is a system folder on any machine. */
export function isSystemFolder(path: string): boolean {
  return SYSTEM_FOLDER.test(path);
}

/** Whether a path belongs to the system, a service or another user, and not to the home folder or the project. */
export function isForeign(path: string, hook: Hook): boolean {
  const { homes, projects } = guarded(hook);
  return UNDER_SYSTEM.test(path) && ![...homes, ...projects].some((folder) => isWithin(path, folder));
}

/** Whether a path is in a temp folder on any machine. */
export function isTempPath(path: string): boolean {
  return TEMP.test(path);
}
