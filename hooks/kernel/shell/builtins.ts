import { parseArguments } from "./arguments.ts";
import { pathIn } from "./call.ts";
import { lookUp } from "./parameters.ts";
import type { Place, Value } from "./reading.ts";

/** Applies what a builtin does to the shell's folder and variables. */
export function applyBuiltin(program: string, args: Value[], place: Place): void {
  const { shell, reading } = place;
  const operands = (...valued: string[]): Value[] => parseArguments(args, { valued, leading: true }).operands;
  switch (program) {
    case "pushd":
    case "cd": {
      if (program === "pushd") shell.folders = [shell.cwd, ...shell.folders.slice(0, 100)];
      const [given] = operands();
      const raw = !given ? lookUp("HOME", place) : given.text === "-" ? lookUp("OLDPWD", place) : [given.raw];
      const folder = raw && reading.word(raw[0]);
      return moveTo(folder?.known && !folder.glob && !place.remote ? pathIn(shell.cwd, folder.text) : null, place);
    }
    case "popd":
      if (shell.folders.length > 0) moveTo(shell.folders[0], place);
      shell.folders = shell.folders.slice(1);
      shell.cwdIfCdFails = null;
      return;
    case "export":
      for (const word of operands()) {
        const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(word.raw) ?? [];
        if (value !== undefined) shell.variables.set(name, [value]);
        if (shell.variables.has(name) && !shell.exported.includes(name)) shell.exported = [...shell.exported, name];
      }
      return;
    case "unset":
      for (const { text } of operands()) shell.variables.set(text, []);
      return;
    case "read":
    case "mapfile":
    case "readarray":
      for (const { text } of operands("-d", "-n", "-N", "-p", "-t", "-u").concat(program === "read" ? [] : args)) {
        shell.variables.set(text, [reading.hole(`$${text}`, place.pipedFrom ? [place.pipedFrom] : place.stdin?.from)]);
      }
      return;
    case "printf":
      if (args[0]?.text === "-v" && args[1]) shell.variables.set(args[1].text, [reading.hole(`$${args[1].text}`)]);
      return;
    case "set": {
      const { has, values, operands, afterDashes } = parseArguments(args, { valued: ["-o"], leading: true });
      if (has("-e") || values("-o").some((word) => word.text === "errexit")) shell.exitsOnError = true;
      if (args[0]?.text === "+e") shell.exitsOnError = false;
      if (afterDashes) shell.variables.set("@", operands.map((word) => word.raw));
      return;
    }
    case "shift":
      if (shell.variables.has("@")) shell.variables.set("@", lookUp("@", place)!.slice(Number(args[0]?.text ?? 1)));
      return;
    case "trap":
      if (operands().length > 1 && args[0].text !== "-") shell.traps = [...shell.traps.slice(-100), operands()[0].raw];
      return;
    case "exit":
    case "return":
    case "continue":
    case "break":
      shell.left = true;
  }
}

function moveTo(folder: string | null, { shell }: Place): void {
  if (shell.cwd === null) shell.variables.delete("OLDPWD");
  else shell.variables.set("OLDPWD", [shell.cwd]);
  shell.cwdIfCdFails = shell.exitsOnError ? null : shell.cwd;
  shell.cwd = folder;
}
