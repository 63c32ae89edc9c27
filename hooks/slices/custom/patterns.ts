/** The patterns of a custom rule. A cloned project can write them, so none becomes a regular expression. */
import { resolve } from "pathe";
import type { Call } from "../../kernel/shell/script.ts";

/** Whether a text fits a pattern in which `*` is any text. */
export function fits(pattern: string, text: string): boolean {
  const [head, ...parts] = pattern.split("*");
  const tail = parts.pop();
  if (tail === undefined) return text === head;
  let at = text.startsWith(head) ? head.length : Infinity;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    at = found < 0 || at > text.length ? Infinity : found + part.length;
  }
  return at <= text.length - tail.length && text.endsWith(tail);
}

/** Whether a call is a program such as `kubectl`, or `git push`. Options and their values may come between. */
export function runs(call: Call, pattern: string): boolean {
  const [program, ...subcommands] = pattern.trim().split(/\s+/);
  if (!fits(program.replace(/^.*\/|\.exe$/g, ""), call.program)) return false;
  let mayBeValue = false;
  for (const { text } of call.args) {
    if (subcommands.length === 0) break;
    if (subcommands[0].split("|").some((choice) => fits(choice, text))) subcommands.shift();
    else if (!text.startsWith("-") && !mayBeValue) return false;
    mayBeValue = /^-[^=]*$/.test(text);
  }
  return subcommands.length === 0;
}

/** Whether a call has an argument. `-f` is found in `-rf`, and `--env=prod` in `--env prod`. */
export function hasArgument(call: Call, pattern: string): boolean {
  return pattern.split("|").map((choice) => choice.trim()).some((choice) => {
    const [, flag, value] = /^(-[\w-]+)(?:[= ](.*))?$/s.exec(choice) ?? [];
    if (flag && value === undefined) return call.hasFlag(flag);
    if (flag) return call.parse([flag]).values(flag).some(({ text }) => fits(value, text));
    return call.args.some(({ text }) =>
      fits(choice, text) || /^-[^=]+=/.test(text) && fits(choice, text.replace(/^[^=]+=/, ""))
    );
  });
}

/** The absolute patterns that a configured path stands for. `**` and a slash also stand for no folder at all. */
export function placed(pattern: string, root: string, home: string): string[] {
  const absolute = resolve(root, pattern.trim().replace(/^~(?=[\\/]|$)/, () => home)).replace(/\/\*\*$/, "");
  return [...new Set([absolute, absolute.replaceAll("/**/", "/")])];
}

/** Whether a path is, or lies in, what a pattern names. With `deep`, a folder that holds it counts too. */
export function reaches(path: string, pattern: string, deep: boolean): boolean {
  return fits(pattern, path) || fits(`${pattern}/*`, path) || deep && pattern.startsWith(`${path}/`);
}
