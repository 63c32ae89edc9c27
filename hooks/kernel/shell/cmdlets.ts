/** A cmdlet's arguments, by the full names of its parameters. A switch has no values. */
export type Bound = Map<string, string[]>;

/** How a cmdlet takes its arguments, and the POSIX command that does the same. */
export interface Cmdlet {
  names: string;
  /** The parameters that may be given without a name, in order. */
  positional: string[];
  posix(bound: Bound): string[];
}

/** Parameters that take a value. PowerShell accepts any unambiguous prefix, and prefers the earlier ones here. */
export const VALUED = ("path literalpath filepath destination value pattern include exclude filter newname itemtype " +
  "encoding erroraction ea totalcount tail head first depth uri outfile inputobject name context infile body").split(
    " ",
  );
/** Parameters that take none. */
export const SWITCHES = "recurse force whatif append noclobber file directory".split(" ");

const all = (bound: Bound, ...names: string[]): string[] => names.flatMap((name) => bound.get(name) ?? []);
const paths = (bound: Bound): string[] => all(bound, "path", "literalpath", "filepath");
const flag = (bound: Bound, name: string, ...posix: string[]): string[] => bound.has(name) ? posix : [];
const each = (bound: Bound, name: string, option: string): string[] =>
  all(bound, name).flatMap((value) => [option, value]);

function removal(bound: Bound): string[] {
  const names = all(bound, "include", "filter");
  const below = bound.has("recurse") ? "**/" : "";
  const targets = names.length === 0
    ? paths(bound)
    : paths(bound).flatMap((path) => names.map((name) => `${path.replace(/(^|\/)\*\W?$/, "") || "."}/${below}${name}`));
  return ["rm", ...flag(bound, "recurse", "-r"), ...flag(bound, "force", "-f"), "--", ...targets];
}

function listing(bound: Bound): string[] {
  const names = all(bound, "include", "filter").flatMap((name, at) => [...at > 0 ? ["-o"] : [], "-iname", name]);
  const roots = paths(bound).length > 0 ? paths(bound) : ["."];
  return [
    "find",
    ...roots,
    ...roots.some((root) => root.includes("*")) ? [] : ["-mindepth", "1"],
    ...bound.has("recurse") ? [] : ["-maxdepth", "1"],
    ...flag(bound, "file", "-type", "f"),
    ...flag(bound, "directory", "-type", "d"),
    ...names.length > 0 ? ["(", ...names, ")"] : [],
    ...all(bound, "exclude").flatMap((name) => ["!", "-iname", name]),
  ];
}

/** The cmdlets that touch files, with their aliases. */
export const CMDLETS: Cmdlet[] = [
  { names: "remove-item ri rm del erase rd rmdir", positional: ["path"], posix: removal },
  { names: "get-childitem gci ls dir", positional: ["path", "filter"], posix: listing },
  { names: "get-item gi", positional: ["path"], posix: (b) => ["ls", "-d", ...paths(b)] },
  { names: "get-content gc cat type", positional: ["path"], posix: (b) => ["cat", ...paths(b)] },
  {
    names: "select-string sls",
    positional: ["pattern", "path"],
    posix: (b) => ["grep", ...each(b, "pattern", "-e"), ...paths(b)],
  },
  {
    names: "set-content out-file tee-object tee",
    positional: ["path", "value"],
    posix: (b) => ["tee", ...flag(b, "append", "-a"), ...flag(b, "noclobber", "-a"), ...paths(b)],
  },
  { names: "add-content ac", positional: ["path", "value"], posix: (b) => ["tee", "-a", ...paths(b)] },
  { names: "clear-content clc", positional: ["path"], posix: (b) => ["truncate", "-s", "0", ...paths(b)] },
  {
    names: "new-item ni",
    positional: ["path"],
    posix: (b) => [/^d/i.test(all(b, "itemtype")[0] ?? "") ? "mkdir" : b.has("force") ? "tee" : "touch", ...paths(b)],
  },
  {
    names: "copy-item cpi cp copy",
    positional: ["path", "destination"],
    posix: (b) => ["cp", ...flag(b, "recurse", "-r"), ...paths(b), all(b, "destination")[0] ?? "."],
  },
  {
    names: "move-item mi mv move",
    positional: ["path", "destination"],
    posix: (b) => ["mv", b.has("force") ? "-f" : "-n", ...paths(b), all(b, "destination")[0] ?? "."],
  },
  { names: "set-location sl cd chdir", positional: ["path"], posix: (b) => ["cd", ...paths(b)] },
  { names: "push-location pushd", positional: ["path"], posix: (b) => ["pushd", ...paths(b)] },
  { names: "pop-location popd", positional: [], posix: () => ["popd"] },
  { names: "get-location gl pwd", positional: [], posix: () => ["pwd"] },
  { names: "write-output write echo", positional: ["value"], posix: (b) => ["echo", ...all(b, "value")] },
  {
    names: "join-path",
    positional: ["path", "name"],
    posix: (b) => ["echo", all(b, "path", "name").join("/")],
  },
  {
    names: "invoke-webrequest iwr invoke-restmethod irm",
    positional: ["uri"],
    posix: (
      b,
    ) => ["curl", ...all(b, "uri"), ...each(b, "outfile", "-o"), ...each(b, "infile", "-T"), ...each(b, "body", "-d")],
  },
];

/** The POSIX commands that do what methods of `[IO.File]` and `[IO.Directory]` do to their first argument. */
export const FILE_METHODS: [RegExp, string[]][] = [
  [/^\[(system\.)?io\.(file|directory)\]::delete$/i, ["rm", "-r"]],
  [/^\[(system\.)?io\.file\]::readall\w+$/i, ["cat"]],
  [/^\[(system\.)?io\.file\]::writeall\w+$/i, ["tee"]],
];
