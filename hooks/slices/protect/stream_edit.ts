/** Works out the plain forms of `sed -i` and `perl -pi -e`, so that they are judged like an Edit. */
import type { Call } from "../../kernel/shell/script.ts";
import { MAX_EDIT_SCRIPT_CHARS, MAX_EDITED_LINE_CHARS } from "./limits.ts";

/** A line, or null once it is deleted, with what was put above and below it. */
type Held = readonly [line: string | null, above: string, below: string];
type Step = (held: Held, number: number, isLast: boolean) => Held;

const ADDRESS = String.raw`(?:(\d+)(?:,(\d+))?|(\$)|/((?:\\.|[^\\/\n])+)/)?\s*`;
const SUBSTITUTE = String.raw`s([^\w\s\\])((?:\\.|(?!\5)[^\\\n])+)\5((?:\\[^]|(?!\5)[^\\\n])*)\5([giI]*)`;
const COMMAND = new RegExp(
  String.raw`\s*${ADDRESS}(?:${SUBSTITUTE}|(d)|([ia])(?:\\\n?| *)((?:\\\n|.)+))\s*(?:;|(?<=\n)|$)`,
  "gy",
);
const CLASSES: Readonly<Record<string, string>> = {
  space: "\\s",
  blank: " \\t",
  digit: "\\d",
  alpha: "a-zA-Z",
  alnum: "a-zA-Z\\d",
};

/** The text after the call's in-place edit, or undefined for an edit that is not worked out. */
export function afterStreamEdit(call: Call, before: string): string | undefined {
  const steps = stepsOf(call);
  if (!steps) return;
  let lines = before.replace(/\n$/, "").split("\n").map((line): Held => [line, "", ""]);
  for (const step of steps) {
    // A step can multiply a line's length, so this is measured before each.
    if (lines.some(([line]) => (line?.length ?? 0) > MAX_EDITED_LINE_CHARS)) return;
    lines = lines.map((held, at) => step(held, at + 1, at === lines.length - 1));
  }
  const after = lines.map(([line, above, below]) => above + (line === null ? "" : `${line}\n`) + below).join("");
  return before.endsWith("\n") ? after : after.replace(/\n$/, "");
}

function stepsOf(call: Call): Step[] | undefined {
  const isPerl = call.program === "perl";
  if (!isPerl && !call.program.endsWith("sed")) return;
  const { values, operands } = call.parse(["-e", "--expression"]);
  const options = call.args.map(({ text }) => text).filter((text) => /^-\S+$/.test(text));
  if (!options.every((option) => /^-([Erplw]*(i\S*|e)?|-(in-place.*|expression|regexp-extended))$/.test(option))) {
    return;
  }
  const given = values("-e", "--expression");
  const scripts = given.length > 0 ? given : operands.filter(({ text }) => text !== "").slice(0, 1);
  const script = scripts.map(({ text }) => text).join("\n");
  if (script.length > MAX_EDIT_SCRIPT_CHARS) return;
  const commands = [...script.matchAll(COMMAND)];
  if (scripts.some(({ known }) => !known) || commands.map(([text]) => text).join("") !== script) return;
  const isBasic = !isPerl && !options.some((option) => /^-(\w*[Er]|-regexp)/.test(option));
  try {
    return commands.map((command) => stepOf(command, isBasic, isPerl));
  } catch {
    return;
  }
}

function stepOf(command: RegExpMatchArray, isBasic: boolean, isPerl: boolean): Step {
  const [, from, to = from, last, address, delimiter, pattern, replacement, flags, deletes, side, text] = command;
  const picks = address && regExpOf(address, isBasic, "");
  const finds = pattern && regExpOf(pattern, isBasic, flags.toLowerCase(), delimiter);
  const put = replacement?.replace(/\\([^])|\$\{?(\d)\}?|[&$]/g, (token, escaped, group) => {
    if (escaped) {
      return /\d/.test(escaped) ? `$${escaped}` : { n: "\n", t: "\t", $: "$$" }[escaped as string] ?? escaped;
    }
    if (isPerl) return group ? `$${group}` : token;
    return token === "&" ? "$&" : `$${token}`;
  });
  const added = `${text?.replace(/\\[n\n]/g, "\n")}\n`;
  return (held, number, isLast) => {
    const [line, above, below] = held;
    if (line === null || !(from ? number >= +from && number <= +to : last ? isLast : !picks || picks.test(line))) {
      return held;
    }
    if (finds || deletes) return [finds ? line.replace(finds, put) : null, above, below];
    return side === "i" ? [line, above + added, below] : [line, above, below + added];
  };
}

/** Throws for a pattern that JavaScript cannot read, or that could take it very long. */
function regExpOf(pattern: string, isBasic: boolean, flags: string, delimiter = "/"): RegExp {
  const source = pattern.replace(/\[:(\w+):\]/g, (token, name) => CLASSES[name] ?? token)
    .replace(/\[\^?\]?[^\]]*\]|\\.|[(){}+?|]/g, (token) => {
      if (token === "\\<" || token === "\\>") return "\\b";
      if (!isBasic || token === `\\${delimiter}` || !/^\\?[(){}+?|]$/.test(token)) return token;
      return token.length === 2 ? token[1] : `\\${token}`;
    });
  const operators = source.replace(/\\.|\[[^\]]*\]/g, "x");
  if (/\)[*+{]/.test(operators) || operators.split(/[*+{]/).length > 4) throw new Error("too slow");
  return new RegExp(source, flags);
}
