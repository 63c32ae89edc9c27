/** What a command does to the files that are watched, following its steps through temp files. */
import { basename } from "pathe";
import { withLf } from "../../kernel/edit.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { Call, Write } from "../../kernel/shell/script.ts";
import { writesOf } from "../../kernel/shell/writes.ts";
import { once } from "../../kernel/values.ts";
import { callsWithInlineCode, pathsOf } from "../floor/api.ts";
import { type Change, type Content, contentOf } from "./change.ts";
import { isWatched, kindOf, TEST_PATH } from "./kinds.ts";
import { MAX_CHANGES } from "./limits.ts";

/** A file part-way through the command. Its text is worked out only if it comes to matter. */
interface Draft {
  content(): Promise<Content>;
  readonly words: string;
  /** Whether the text is still that of a file which was there before the command. */
  readonly copied: boolean;
}

export async function changesOf(listed: readonly Call[], hook: Hook): Promise<Change[]> {
  const drafts = new Map<string, Draft>();
  const draftOf = (path: string): Draft =>
    drafts.get(path) ?? { content: () => Promise.resolve(contentOf(path, hook)), words: "", copied: true };
  // A script file is the project's own tooling, and what it writes is its author's doing.
  for (const call of await callsWithInlineCode(listed.filter(({ file }) => file === null), hook)) {
    const words = once(() => wordsOf(call));
    for (const write of [...writesOf(call), ...disarmed(call)]) {
      for (const [path, source] of await filesOf(write, hook)) {
        drafts.set(path, source ? draftOf(source) : drafted(draftOf(path), write, call, words()));
      }
    }
    if (!call.is("git", "apply") && call.program !== "patch" && !call.is("npm", "pkg") && !call.is("pnpm", "pkg")) {
      continue;
    }
    for (const { path, words, after } of await (await import("./tool_edits.ts")).editsBy(call, hook)) {
      if (path === null) continue;
      const earlier = draftOf(path);
      const content = once(() => earlier.content().then((before) => before === undefined ? before : after(before)));
      drafts.set(path, { content, words: `${earlier.words}\n${words}`, copied: false });
    }
  }

  const watched = [...drafts].flatMap(([named, draft]) => {
    const path = [named, hook.world.files.realPath(named)].find((path) => isWatched(path, draft.words, hook));
    return path ? [{ path, draft }] : [];
  });
  const protectedFiles = watched.filter(({ path }) => kindOf(path, hook));
  if (protectedFiles.length > MAX_CHANGES) throw new Error(`it changes more than ${MAX_CHANGES} protected files`);
  // A rename across the whole project must not stall a run, so only its first files are searched for markers.
  const sources = watched.filter(({ path }) => !kindOf(path, hook)).slice(0, MAX_CHANGES);
  const changes = await Promise.all(
    [...protectedFiles, ...sources].map(async ({ path, draft: { content, words, copied } }) => (
      { path, before: contentOf(path, hook), after: await content(), words, copied }
    )),
  );
  return changes.map((change) => ({ ...change, renamed: changes.some((other) => isRenamedTo(change, other, hook)) }));
}

function isRenamedTo(old: Change, made: Change, hook: Hook): boolean {
  return old.after === null && made.before === null && made.after === old.before &&
    kindOf(made.path, hook) === kindOf(old.path, hook) && made.path.split(".").pop() === old.path.split(".").pop();
}

function wordsOf({ args, stdin, pipedFrom }: Call): string {
  return [...pipedFrom?.args ?? [], ...args, stdin].map((word) => word?.text ?? "").join("\n");
}

/** Git does not run a hook that may not be executed, so taking that right away is as good as deleting it. */
function disarmed(call: Call): Write[] {
  const [mode, ...targets] = call.program === "chmod" ? call.args.filter(({ text }) => text !== "-R") : [];
  if (!/^([ua]*-[rw]*x|0?[0246]\d\d$)/.test(mode?.text)) return [];
  return targets.filter((target) => /\/(\.husky|\.githooks|hooks)\//.test(call.path(target) ?? "")).map((target) => (
    { kind: "edit", target, path: call.path(target), recursive: false, text: null, source: null, nameInFolder: null }
  ));
}

function drafted(earlier: Draft, { kind, text }: Write, call: Call, words: string): Draft {
  const content = async (): Promise<Content> => {
    if (kind === "delete" || kind === "move") return null;
    if (kind === "replace") return text === null ? undefined : withLf(text);
    const before = await earlier.content();
    if (kind === "append") return text === null || before === undefined ? undefined : (before ?? "") + withLf(text);
    return typeof before === "string" ? (await import("./stream_edit.ts")).afterStreamEdit(call, before) : before;
  };
  const adds = kind === "append" || kind === "edit";
  return { content: once(content), words: adds ? `${earlier.words}\n${words}` : words, copied: false };
}

/** Each file that a write reaches, with the file that it is copied from. */
async function filesOf(write: Write, hook: Hook): Promise<[path: string, source?: string][]> {
  const { path, target, source, nameInFolder, recursive } = write;
  if (path === null) return [];
  const isFolder = (path: string): boolean => hook.world.files.stat(path)?.kind === "folder";
  if (source === null) {
    return (target.glob ? await pathsOf(path, hook) : [path]).flatMap((top): [string][] =>
      isFolder(top) ? recursive ? filesBelow(top, top, hook).map((name) => [top + name]) : [] : [[top]]
    );
  }
  const isInto = nameInFolder !== null && (isFolder(path) || target.text.endsWith("/"));
  return (/[*?]/.test(source) ? await pathsOf(source, hook) : [source]).flatMap((from): [string, string][] => {
    const to = isInto ? `${path}/${basename(from)}` : path;
    return isFolder(from) ? filesBelow(from, to, hook).map((name) => [to + name, from + name]) : [[to, from]];
  });
}

/**
 * The files of a folder, each as `/name`, if it holds protected ones when it lies at `place`. A package that is
 * deleted whole takes its checks along and hides nothing, so only the folders made for them are looked into.
 */
function filesBelow(folder: string, place: string, hook: Hook): string[] {
  const { files, env } = hook.world;
  if (kindOf(place, hook) === "own") return [""];
  const holdsProtected = /\/(\.claude(\/skills)?|\.github|hooks)$/.test(place) || place === env.places().claude ||
    kindOf(`${place}/x`, hook) || TEST_PATH.test(`${place}/`) && isWatched(`${place}/x.x`, "", hook);
  if (!holdsProtected || files.stat(folder)?.link) return [];
  return (files.list(folder) ?? []).slice(0, MAX_CHANGES / 4).flatMap((name) =>
    files.stat(`${folder}/${name}`)?.kind === "folder"
      ? filesBelow(`${folder}/${name}`, `${place}/${name}`, hook).map((below) => `/${name}${below}`)
      : [`/${name}`]
  );
}
