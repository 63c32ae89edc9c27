/** An explanation as text for a terminal. */
import type { Cli } from "../../kernel/command.ts";
import { count, oneLine, shortPath } from "../../kernel/text.ts";
import type { Explanation, ReadCall, RuleVerdict } from "./explanation.ts";
import { MAX_CALLS_SHOWN } from "./limits.ts";

const DOES = { replace: "replaces", append: "appends to", edit: "edits", delete: "deletes", move: "moves" };
const MEANING = {
  pass: "claudetto does not stop it, and your own permission rules apply.",
  ask: "You are asked. In a headless run, the call is refused.",
  deny: "The call is refused.",
};

export function commandView({ rewritten, calls, unseen, rules, paused, verdict }: Explanation, cli: Cli): string {
  const { bold, dim, red, yellow, green } = cli.terminal.colors;
  const paint = { deny: red, ask: yellow, unchecked: dim, pass: green };
  const idWidth = Math.max(0, ...rules.map(({ verdict }) => verdict.length));
  const ruleLines = ({ rule, verdict, messages }: RuleVerdict): string[] => [
    `  ${paint[verdict](verdict.padEnd(idWidth))}  ${rule}`,
    ...messages.map((message) => `    ${" ".repeat(idWidth)}${oneLine(message, 2000)}`),
  ];
  const hidden = calls.length - MAX_CALLS_SHOWN;
  return [
    ...rewritten === null ? [] : [bold("Rewritten to"), `  ${oneLine(rewritten, 2000)}`, ""],
    bold("Read as"),
    ...calls.slice(0, MAX_CALLS_SHOWN).flatMap((call, at) => [
      `  ${at + 1}. ${callLine(call)}`,
      ...remarks(call, cli.cwd).map((remark) => dim(`     ${oneLine(remark)}`)),
    ]),
    ...hidden > 0 ? [`  and ${count(hidden, "more call")}`] : [],
    ...unseen.map((why) => `  Not read: ${oneLine(why)}.`),
    ...calls.length + unseen.length === 0 ? ["  No program."] : [],
    "",
    bold("Rules"),
    ...rules.length > 0 ? rules.flatMap(ruleLines) : ["  None has to look at it."],
    "",
    `${bold("Verdict:")} ${paint[verdict](verdict)}. ${MEANING[verdict]}${paused ? " The guards are paused." : ""}`,
  ].join("\n");
}

/** A word that is only known when the command runs stands in ‹›. */
function callLine({ program, args }: ReadCall): string {
  const words = args.map(({ text, known }) =>
    !known ? `‹${text}›` : /^[^\s'"]+$/.test(text) ? text : JSON.stringify(text)
  );
  return oneLine([program, ...words].join(" "), 300) || "(a redirect)";
}

function remarks({ cwd, wrappers, remote, file, writes }: ReadCall, here: string): string[] {
  const place = remote ? "on another machine" : cwd === null ? "in an unknown folder" : `in ${shortPath(cwd, here)}`;
  return [
    ...cwd === here ? [] : [place],
    ...wrappers.length > 0 ? [`under ${wrappers.join(", ")}`] : [],
    ...file ? [`from ${shortPath(file, here)}`] : [],
    ...writes.slice(0, MAX_CALLS_SHOWN).map(({ kind, path }) => `${DOES[kind]} ${shortPath(path, here)}`),
  ];
}
