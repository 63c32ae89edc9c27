/** The rule about owners and modes. */
import { basename, dirname } from "pathe";
import { ask } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { oneLine } from "../../../kernel/text.ts";
import { isRehearsal } from "../actions.ts";
import { typedCall } from "../chain.ts";
import { EVERYTHING_IN, isRebuildable } from "../file_kinds.ts";
import { fedBy } from "../listings.ts";
import { isSystemFolder, isWithin, systemPlace } from "../places.ts";

const ACCOUNT_FILE = /^(\/private)?\/etc\/(passwd|g?shadow|group|sudoers(\.d(\/.*)?)?|ssh(\/.*)?)$/;
const PROGRAM = /^(\/usr)?\/s?bin\//;
const OPENS_TO_ALL = /^[0-7]?[0-7]{2}[2367]$|^[ugo]*[ao][ugo]*[+=]\w*w/;
const SETS_USER = /^[4-7][0-7]{3}$|^[ua]*\+\w*s/;
const LOCKS_OUT = /^[0-7]?[0-6][0-7]{2}$|^0$|^[ua]*(-\w*[rx]|=$)|^ugo[-=]/;

/** The folder that `dir/*` is all of, or else the word itself. */
function wholeFolder({ text }: Word): string {
  return `/${text}`.replace(EVERYTHING_IN, "/").slice(1) || ".";
}

/** What of the system a change of this word would reach, in words. */
function reached(word: Word, mode: string, call: Call, hook: Hook): string | null {
  const deep = call.hasFlag("-R", "--recursive");
  const fed = word.known ? null : fedBy(word, call, deep, hook);
  if (fed) return fed.map(({ root, takesAll }) => takesAll ? systemPlace(root, hook) : null).find(Boolean) ?? null;
  const text = deep ? wholeFolder(word) : word.text;
  const path = call.remote ? text.replace(/(?<=.)\/+$/, "") : word.known ? call.path(text) : null;
  if (path === null) return null;
  const place = !call.remote
    ? systemPlace(path, hook)
    : path === "/" || isSystemFolder(path)
    ? `${path} on another machine`
    : null;
  const isOpened = call.program === "chmod" && OPENS_TO_ALL.test(mode);
  if (place && (deep || isOpened || /^0+$/.test(mode))) return place;
  const isExposed = ACCOUNT_FILE.test(path) && (isOpened || deep) || isOpened && /\/\.(ssh|gnupg)(\/|$)/.test(path) ||
    PROGRAM.test(path) && call.program === "chmod" && SETS_USER.test(mode);
  return isExposed ? path : null;
}

/** Whether a recursive change shuts the user out of their own files, or lets everyone in. */
function wrecks(call: Call, mode: string): boolean {
  if (call.program === "chown") return /^(root|nobody|0)(:|$)/.test(mode);
  return call.program === "chmod" && (OPENS_TO_ALL.test(mode) || LOCKS_OUT.test(mode));
}

/** Whether a call reaches all of the project, its history or a top folder of the home, or locks a part of the project. */
function reachesOwnTree(word: Word, mode: string, call: Call, hook: Hook): boolean {
  const deep = call.hasFlag("-R", "--recursive");
  // `find . -type f -exec chmod 644` is how modes are put right.
  const found = word.known || /^0?6[04]{2}$|-x$/.test(mode)
    ? null
    : fedBy(word, call, deep, hook)?.find(({ takesAll }) => takesAll)?.root;
  const path = found ?? (deep && word.known ? call.path(wholeFolder(word)) : null);
  const [project, { home }] = [hook.project.root(), hook.world.env.places()];
  return path !== null &&
    (isWithin(project, path) || path === `${project}/.git` ||
      isWithin(path, project) && /^0+$|^[ua]*-\w*r/.test(mode) ||
      dirname(path) === home && !isRebuildable(basename(path)));
}

export const RULES = [
  rule<Call>({
    id: "system/permissions",
    outcome: "deny",
    finds: "A recursive `chmod` or `chown` of the home or a system folder, or opening accounts or keys to everyone.",
    why: "The old owners and modes are not kept, and sudo, ssh and the system itself depend on them.",
    instead: "Do not try another way: stop and tell the user which file needs which permission.",
    example: "chmod -R 777 /",
    check(call, hook) {
      const operands = call.operands();
      const place = !isRehearsal(call) &&
        operands.map((word) => reached(word, operands[0].text, call, hook)).find(Boolean);
      if (place) return `${typedCall(call)} would change the permissions of ${oneLine(place)}.`;
      const mode = operands[0]?.text ?? "";
      if (
        !isRehearsal(call) && wrecks(call, mode) &&
        operands.slice(1).some((word) => reachesOwnTree(word, mode, call, hook))
      ) {
        return ask(
          `${
            typedCall(call)
          } would replace the permissions of a whole tree of your files, and the old ones are not kept. Change only the files that need it, or use a relative mode such as \`u+w\`.`,
        );
      }
    },
  }),
];
