/** Asks about the parts of a command that the reader could not see into. */
import { rule } from "../../kernel/rule.ts";
import type { Call, Unseen } from "../../kernel/shell/script.ts";
import { oneLine } from "../../kernel/text.ts";
import { isBlindSource } from "./categories.ts";
import { sourcesOf } from "./chain.ts";

// Tools print their shell set-up for `eval` under these names: `pyenv init -`, `brew shellenv`, `direnv export`.
const SETUP_WORD =
  /^(init|hook|activate|export|shell|completions?|signin|(\w+[.-])?(shell)?env|shell\.\w+|export-credentials)$/;
const SETUP_PROGRAM = /^(ssh-agent|gpg-agent|keychain|dircolors|dbus-launch|lesspipe|path_helper|which|command|type)$/;
const FORCES = /^(-[rR]f|-f[rR]|--force|--hard)$/;

function printsSetup(call: Call): boolean {
  if (call.remote || /^(cat|echo|printf|curl|wget|grep|sed|awk|base64|head|tail)$/.test(call.program)) return false;
  return SETUP_PROGRAM.test(call.program) || call.operands().slice(0, 2).some(({ text }) => SETUP_WORD.test(text));
}

function findsFile(call: Call): boolean {
  if (call.remote || call.pipedFrom) return !call.remote && /^(head|tail|sort|grep)$/.test(call.program);
  return /^(find|fd|ls|which|command|realpath|readlink|xcrun)$/.test(call.program) ||
    call.operands().slice(0, 2).some(({ text }) => /^(which|where|find|ls-files)$/.test(text));
}

export const RULES = [
  rule<Unseen>({
    id: "shell/unreadable",
    outcome: "ask",
    finds: "A command that does not parse, is over 1 MB long or nests more than 100 levels deep.",
    why: "No guard can tell what it would do, and a shell runs the lines before a syntax error.",
    instead: "Correct it, or split it into smaller commands.",
    example: "echo 'unclosed",
    check({ kind, why }) {
      if (kind !== "computed") return `Cannot check this command: ${oneLine(why)}.`;
    },
  }),
  rule<Unseen>({
    id: "shell/computed",
    outcome: "ask",
    finds: "A program, script or git subcommand that is only known when the command runs.",
    why: "It could be anything, so no guard can check it.",
    instead: "Print the value first, then run the command with it written out.",
    example: "$cmd --force",
    check({ kind, why, from, args }) {
      if (kind !== "computed" || from.length > 0 && from.every(printsSetup)) return;
      const onlyAsks = args?.some(({ text }) => /^--(help|version)$/.test(text));
      // A file that was looked up by its name is as well known as one whose path is written out.
      if (
        onlyAsks ||
        args?.every(({ text }) => !FORCES.test(text)) && from.length > 0 && sourcesOf([{ from }]).every(findsFile)
      ) return;
      // remote/pipe-to-shell has better words for this.
      if (why.startsWith("the program") && from.some(isBlindSource)) return;
      return `Cannot check this command: ${oneLine(why)}.`;
    },
  }),
];
