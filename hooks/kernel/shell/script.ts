/** What a reader may know of the place where a command runs. */
export interface Surroundings {
  cwd: string;
  home: string;
  env(name: string): string | null;
  /** The text of the file at an absolute path, or null when it is missing or too large. */
  readScript(path: string): string | null;
}

/** A command as the reader understood it. */
export interface Script {
  /** Every program that it may run, in run order. A substitution comes before the call that uses it. */
  calls: Call[];
  unseen: Unseen[];
}

/** A part of a command that the reader could not see into. */
export interface Unseen {
  kind: "syntax" | "too-large" | "too-deep" | "computed";
  /** A clause for a message, such as "the program `$cmd` is only known when it runs". */
  why: string;
  /** The calls whose output would be run, as `curl` is in `eval "$(curl …)"`. */
  from: Call[];
  /** What a computed program or script is given. */
  args?: Word[];
  /** The script file that holds the part, or null for the command itself. */
  file: string | null;
}

/** A half-open range of UTF-16 offsets into the command text. */
export interface Span {
  start: number;
  end: number;
}

/** One argument after quote removal and expansion. */
export interface Word {
  /** The value. A stretch that is not known stays as it was written: `$DIR/build`. */
  text: string;
  known: boolean;
  /** The known stretches around the unknown ones: `["", "/build"]` for `$DIR/build`, `[text]` when known. */
  pieces: string[];
  /** The calls whose output is in the value: substitutions, or what feeds `xargs`, `read` or `find -exec`. */
  from: Call[];
  /** Whether the shell will match `text` against file names. */
  glob: boolean;
  /** Where it is written, quotes included. Null inside `bash -c`, `eval` or a script file. */
  span: Span | null;
}

/** A redirect to or from a file. Copies of descriptors (`2>&1`) are left out. */
export interface Redirect {
  /** `>` also stands for `>|`, `&>` and `>& file`; `>>` for `&>>` and `<>`. */
  operator: ">" | ">>" | "<";
  descriptor: number;
  target: Word;
  /** The absolute path, or null when it is not known. Unlike `call.path`, it ignores `git -C`. */
  path: string | null;
  /** Whether it belongs to a group, loop or function around the call. Every call in there has the same object. */
  shared: boolean;
}

/** A call's arguments, sorted into options and operands. */
export interface Arguments {
  /** Everything that is no option and no option's value, including what follows `--`. */
  operands: Word[];
  /** The operands after `--`, or null when there is no `--`. */
  afterDashes: Word[] | null;
  /** Whether one of the options is given: `-f` is found in `-rf`, and `--force` in `--force=yes`. */
  has(...names: string[]): boolean;
  /** The values of the options, in order: `-m x`, `-mx`, `-am x`, `--message x`, `--message=x`. */
  values(...names: string[]): Word[];
}

/** One run of one program. */
export interface Call {
  /** The base name, without `.exe`. Empty for a bare redirect (`> file`) and for a computed program. */
  program: string;
  /** The program as it was named, such as `./scripts/clean.sh`. */
  name: Word;
  /** For git, these start at the subcommand. */
  args: Word[];
  /** Git's options before the subcommand, with their values (`-c a=b`, `--git-dir=x`). */
  gitOptions: Word[];
  /** The absolute folder that it runs in, after `cd` and `git -C`. Null when unknown, and for a remote call. */
  cwd: string | null;
  /** Where it runs if the last `cd` fails and nothing stops the command there (`cd x; rm *`), or null. */
  cwdIfCdFails: string | null;
  /** Variables that the command gives it: `A=b` prefixes, `env A=b` and earlier `export`s. */
  env: Record<string, Word>;
  /** What it runs under, outermost first: `["sudo", "bash", "xargs"]`. */
  wrappers: string[];
  /**
   * The call that starts it and is listed too: a shell, `eval`, `ssh`, `docker`, `find`, `npx`. Plain wrappers such as
   * `sudo`, `env`, `timeout` and `xargs` are not listed as calls, unless they wrap nothing.
   */
  parent: Call | null;
  /** Its own redirects, after those of the groups and loops around it. */
  redirects: Redirect[];
  /**
   * What it reads, or null for nothing. Known for a here-document, a here-string, and a pipe from `echo`, `printf` or
   * `cat <<EOF`. The span of a here-document is its body.
   */
  stdin: Word | null;
  /** What it prints, when that is known without running it: `echo`, `printf`, `cat <<EOF`, `pwd`. */
  output: string | null;
  /** The call before it in a pipeline. */
  pipedFrom: Call | null;
  /** Whether its output goes into a pipe or a substitution. */
  captured: boolean;
  /** Whether it runs on another machine or in a container, where local facts say nothing about its paths. */
  remote: boolean;
  /** Paths that are missing whenever it runs, as `a` is in `[ -f a ] || echo > a`. */
  absent: string[];
  /** The script file that it was read from, or null for the command itself. */
  file: string | null;
  /** The simple command, wrappers included. Null inside `bash -c`, `eval` or a script file. */
  span: Span | null;

  /** Whether this is the program, and its first operands are these subcommands: `is("git", "stash", "drop")`. */
  is(program: string, ...subcommands: string[]): boolean;
  /** Sorts the arguments, given the options that take a value. Git's long options match by prefix too. */
  parse(valued?: readonly string[]): Arguments;
  /** Short for `parse().has(...names)`. */
  hasFlag(...names: string[]): boolean;
  /** The last value of an option that goes by these names, or null. */
  option(...names: string[]): Word | null;
  /** Short for `parse(valued).operands`. Subcommands are operands too. */
  operands(valued?: readonly string[]): Word[];
  /** The absolute path that a word names, or null when the word or the folder is unknown, or the call is remote. */
  path(word: Word | string): string | null;
  /** Whether `earlier` has surely run by the time this call does: not so from another branch of an `if`. */
  follows(earlier: Call): boolean;
}

/** A change that a call makes to a path: see `writesOf` in writes.ts. */
export interface Write {
  /** `replace` drops the old content, `edit` changes it in place, and `move` takes the path away but keeps its content. */
  kind: "replace" | "append" | "edit" | "delete" | "move";
  /** The path as given. It may be a glob. */
  target: Word;
  /** The absolute path or glob, or null when it is not known. */
  path: string | null;
  /** Whether a folder goes with all that it holds. */
  recursive: boolean;
  /** The text that is written or appended, when it is known. */
  text: string | null;
  /** The absolute path or glob that the content is copied or moved from, when it is known. */
  source: string | null;
  /** Set when `path` may be a folder, as in `cp a b`: if it is one, the write goes to this name inside it. */
  nameInFolder: string | null;
}
