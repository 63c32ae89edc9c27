import { isAbsolute, resolve } from "pathe";
import { parseArguments } from "./arguments.ts";
import { MAX_PATH_LENGTH } from "./limits.ts";
import type { Arguments, Call, Redirect, Word } from "./script.ts";

/** A stretch of a command that runs only on some condition, inside the stretch that holds it. */
export interface Branch {
  outer: Branch | null;
}

const GIT_VALUED = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"];
const TAKES_PREFIXES = /^(git|rm|cp|mv|ln|chmod|chown|chgrp|truncate|tee|sed|shred|install)$/;

/** The absolute form of a path, or null when it is relative to an unknown folder, or longer than any system allows. */
export function pathIn(cwd: string | null, path: string): string | null {
  if (path.length + (cwd?.length ?? 0) > MAX_PATH_LENGTH) return null;
  // Git Bash spells C:/Users as /c/Users.
  if (cwd?.[1] === ":") path = path.replace(/^\/([a-z])(\/|$)/i, "$1:/");
  return isAbsolute(path) ? resolve(path) : cwd === null ? null : resolve(cwd, path);
}

/** Stands for the letters that `mktemp` or the like picks. */
export const RANDOM_LETTERS = "XXXXXXXXXX";

/** A path that stands for one such as `/tmp/run-$$`, which is throwaway space whatever its name turns out to be. */
export function tempStandIn({ pieces, known, glob }: Word, cwd: string | null): string | null {
  if (known && !glob) return null;
  const text = pieces.join("*");
  const [, start] = /^((?:\/private)?\/tmp\/[\w.-]+)[*?]/.exec(text) ?? [];
  return start && !(glob && cwd?.startsWith(start)) ? pathIn(null, text.replace(/[*?]+/g, RANDOM_LETTERS)) : null;
}

/** The program that a word names, or "" when that is only known at run time. */
export function programOf(name: Word): string {
  const last = name.pieces.at(-1)!;
  const slash = Math.max(last.lastIndexOf("/"), last.lastIndexOf("\\"));
  if (name.known || slash >= 0) return last.slice(slash + 1).replace(/\.(exe|cmd)$/i, "");
  // By convention, these variables name a build of the tool that they are called after.
  const [, tool = ""] =
    /^\$\{?(SHELL|BASH|PYTHON|PY|PIP|NODE|NPM|GO|CARGO|CC|CXX|MAKE|GIT|SED|DOCKER|SUDO)(_BIN)?\}?$/.exec(name.text) ??
      [];
  return tool === "SHELL" ? "sh" : tool.toLowerCase();
}

/** The one implementation of `Call`, which both readers fill in. */
export class ShellCall implements Call {
  program: string;
  gitOptions: Word[] = [];
  cwdIfCdFails: string | null = null;
  env: Record<string, Word> = {};
  wrappers: string[] = [];
  parent: Call | null = null;
  redirects: Redirect[] = [];
  stdin: Word | null = null;
  output: string | null = null;
  pipedFrom: Call | null = null;
  captured = false;
  remote = false;
  absent: string[] = [];
  file: string | null = null;
  span: Call["span"] = null;
  branch: Branch | null = null;

  constructor(public name: Word, public args: Word[], public cwd: string | null) {
    this.program = programOf(name);
    if (this.program !== "git") return;
    const own = parseArguments(args, { valued: GIT_VALUED, leading: true });
    for (const folder of own.values("-C")) {
      this.cwd = tempStandIn(folder, cwd) ?? (folder.glob ? null : folder.text ? this.path(folder) : this.cwd);
    }
    this.gitOptions = args.slice(0, args.length - own.operands.length);
    this.args = own.operands;
  }

  is(program: string, ...subcommands: string[]): boolean {
    if (this.program !== program) return false;
    const operands = subcommands.length > 0 ? this.operands() : [];
    return subcommands.every((name, at) => operands[at]?.text === name);
  }

  parse(valued: readonly string[] = []): Arguments {
    return parseArguments(this.args, { valued, prefixes: TAKES_PREFIXES.test(this.program) });
  }

  hasFlag(...names: string[]): boolean {
    return this.parse().has(...names);
  }

  option(...names: string[]): Word | null {
    return this.parse(names).values(...names).at(-1) ?? null;
  }

  operands(valued?: readonly string[]): Word[] {
    return this.parse(valued).operands;
  }

  path(word: Word | string): string | null {
    const text = typeof word === "string" ? word : word.known ? word.text : "";
    return this.remote || text === "" ? null : pathIn(this.cwd, text);
  }

  follows(earlier: Call): boolean {
    const wanted = (earlier as ShellCall).branch;
    let branch = this.branch;
    while (branch && branch !== wanted) branch = branch.outer;
    return branch === wanted;
  }
}
