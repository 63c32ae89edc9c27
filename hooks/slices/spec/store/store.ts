/** The files under `.claudetto/spec/`. They may come from a stranger, so no link among them is followed. */
import { count } from "../../../kernel/text.ts";
import type { World } from "../../../kernel/world.ts";
import { MAX_DOCUMENT_BYTES, MAX_FILES, MAX_ID_CHARS } from "../limits.ts";

export const STORE = ".claudetto/spec";
export const CHANGES = `${STORE}/changes`;
export const ARCHIVE = `${CHANGES}/archive`;
export const SPECS = `${STORE}/specs`;
export const LOG = "events.jsonl";
/** The format version of the log and of each Markdown file. */
export const SCHEMA = 1;

/** Whether a name can be a change's, a package's or a capability's. */
export function isId(name: string): boolean {
  return name.length <= MAX_ID_CHARS && /^(?!archive$)\w(?:[\w.-]*[\w-])?$/i.test(name);
}

/** Ids differ by more than case, as file names must on macOS and Windows. */
export function sameId(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** P2 comes before P10. */
export function byId(a: string, b: string): number {
  const [x, y] = [a, b].map((id) => id.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0")));
  return x < y ? -1 : Number(x > y);
}

/** Files are named by their path from the top of the main checkout. */
export class Store {
  /** The top of the main checkout, whose store all worktrees share. */
  readonly root: string;
  /** The top of the work tree that holds `cwd`. */
  readonly tree: string;

  constructor(readonly world: World, cwd: string) {
    const { files } = world;
    const { root = cwd, main = root } = files.checkout(cwd) ?? {};
    this.tree = files.realPath(root);
    // The worktrees of a bare repository have no main checkout, so each keeps its own store.
    this.root = main === root || !files.stat(`${main}/.git`) ? this.tree : files.realPath(main);
  }

  /** Throws when the file, or a folder on the way to it, is a link. */
  path(name: string): string {
    const path = `${this.root}/${name}`;
    if (sameId(this.world.files.realPath(path), path)) return path;
    throw new Error(`Cannot use ${name}: it is reached through a symbolic link, and the spec store follows none`);
  }

  has(name: string): boolean {
    return this.world.files.stat(`${this.root}/${name}`) !== null;
  }

  read(name: string, maxBytes = MAX_DOCUMENT_BYTES): string | null {
    const text = this.world.files.read(this.path(name), maxBytes);
    if (text !== null || !this.has(name)) return text;
    throw new Error(`Cannot read ${name}: it is not a file of at most ${maxBytes / 1e6} MB`);
  }

  write(name: string, text: string): void {
    this.world.files.write(this.path(name), text, this.root);
  }

  /** The names in a folder, without hidden ones. */
  list(dir: string): string[] {
    const names = this.world.files.list(`${this.root}/${dir}`)?.filter((name) => !name.startsWith(".")) ?? [];
    if (names.length > 0) this.path(dir);
    return names.sort(byId);
  }

  /** The Markdown files of a folder, each with its name less the ending. */
  documents(dir: string): { file: string; stem: string }[] {
    const names = this.list(dir).filter((name) => /\.md$/i.test(name));
    if (names.length > MAX_FILES) throw tooMany(dir);
    return names.map((name) => ({ file: `${dir}/${name}`, stem: name.slice(0, -3) }));
  }

  /** Every file in a folder and below it. */
  walk(dir: string, found: string[] = []): string[] {
    for (const name of this.list(dir).map((name) => `${dir}/${name}`)) {
      if (this.world.files.stat(this.path(name))?.kind === "folder") this.walk(name, found);
      else if (found.push(name) > MAX_FILES) throw tooMany(dir);
    }
    return found;
  }
}

function tooMany(dir: string): Error {
  return new Error(`Cannot read ${dir}: a change holds at most ${count(MAX_FILES, "file")}`);
}
