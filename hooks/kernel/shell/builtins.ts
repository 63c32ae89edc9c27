import { parseArguments } from "./arguments.ts";
import { pathIn, tempStandIn } from "./call.ts";
import { MAX_DEPTH } from "./limits.ts";
import { lookUp } from "./parameters.ts";
import type { Place, Value } from "./reading.ts";

type Builtin = (args: Value[], place: Place) => void;

/** What builtins do to the shell's folder and variables. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries<Builtin>({
  cd: changeFolder,
  pushd(args, place) {
    place.shell.folders = [place.shell.cwd, ...place.shell.folders.slice(0, MAX_DEPTH)];
    changeFolder(args, place);
  },
  popd(_, place) {
    const { shell } = place;
    if (shell.folders.length > 0) moveTo(shell.folders[0], place);
    shell.folders = shell.folders.slice(1);
    shell.cwdIfCdFails = null;
  },
  export(args, { shell }) {
    for (const word of args) {
      const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(word.raw) ?? [];
      if (value !== undefined) shell.variables.set(name, [value]);
      if (shell.variables.has(name) && !shell.exported.includes(name)) shell.exported = [...shell.exported, name];
    }
  },
  unset(args, { shell }) {
    for (const { text } of args) shell.variables.set(text, []);
  },
  read: readInto,
  mapfile: readInto,
  readarray: readInto,
  printf([option, name], { shell, reading }) {
    if (option?.text === "-v" && name) shell.variables.set(name.text, [reading.hole(`$${name.text}`)]);
  },
  set(args, { shell }) {
    const { has, values, operands, afterDashes } = parseArguments(args, { valued: ["-o"], leading: true });
    if (has("-e") || values("-o").some((word) => word.text === "errexit")) shell.exitsOnError = true;
    if (args[0]?.text === "+e") shell.exitsOnError = false;
    if (afterDashes) shell.variables.set("@", operands.map((word) => word.raw));
  },
  shift([by], { shell: { variables } }) {
    if (variables.has("@")) variables.set("@", variables.get("@")!.slice(Number(by?.text ?? 1)));
  },
  trap([code, signal], { shell }) {
    if (signal && !code.text.startsWith("-")) shell.traps = [...shell.traps.slice(-MAX_DEPTH), code.raw];
  },
  exit: leave,
  return: leave,
  continue: leave,
  break: leave,
}));

function leave(_: Value[], { shell }: Place): void {
  shell.left = true;
}

function readInto(args: Value[], { shell, reading, pipedFrom, stdin }: Place): void {
  for (const { text } of parseArguments(args, { valued: ["-d", "-n", "-N", "-p", "-u"] }).operands) {
    shell.variables.set(text, [reading.hole(`$${text}`, pipedFrom ? [pipedFrom] : stdin?.from)]);
  }
}

function changeFolder(args: Value[], place: Place): void {
  const given = args.find(({ text }) => text === "-" || text[0] !== "-");
  const raw = !given ? lookUp("HOME", place) : given.text === "-" ? lookUp("OLDPWD", place) : [given.raw];
  const folder = raw && place.reading.word(raw[0] ?? "");
  const standIn = folder && !place.remote ? tempStandIn(folder, place.reading.around.cwd) : null;
  moveTo(folder?.known && !folder.glob && !place.remote ? pathIn(place.shell.cwd, folder.text) : standIn, place);
  // A stand-in is never on the disk, which says nothing of whether the `cd` fails.
  if (standIn) place.shell.cwdIfCdFails = null;
}

function moveTo(folder: string | null, { shell }: Place): void {
  if (shell.cwd === null) shell.variables.delete("OLDPWD");
  else shell.variables.set("OLDPWD", [shell.cwd]);
  shell.cwdIfCdFails = shell.exitsOnError ? null : shell.cwd;
  shell.cwd = folder;
}
