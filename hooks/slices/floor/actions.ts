/** Tables of what a program's subcommands do, for the rules that need no more facts than the command gives. */
import { basename } from "pathe";
import { type Rule, rule, type RuleInfo } from "../../kernel/rule.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { typedCall } from "./chain.ts";
import { MAX_ACTION_WORDS, MAX_LEADING_VALUES, MAX_WORD_LENGTH } from "./limits.ts";

/** What else must hold. Options are separated by spaces, and patterns are tried on all the arguments as one line. */
export interface Conditions {
  /** One of these options is given. */
  readonly with?: string;
  /** None of these options is given. */
  readonly unless?: string;
  readonly needs?: RegExp;
  readonly spares?: RegExp;
}

/** Programs, separated by spaces; whole words among their operands, `^` being the first; and what the call would do. */
export type Action = readonly [programs: string, says: RegExp, would: string, conditions?: Conditions];

/** Any operands, or none. */
export const ANYTHING = /.*/;

/** A server on this machine. */
export const LOOPBACK = /\b(localhost|127\.0\.0\.1|0\.0\.0\.0)\b|\[::1\]/;

/** Options that many programs take before a subcommand, with a value. */
const VALUED =
  ("--profile --region --project --context --kube-context --kubeconfig --namespace --config --configuration " +
    "--endpoint-url --output --subscription --account --app --repo --filter --workspace --prefix --cwd --dir --registry " +
    "--manifest-path --directory --project-directory --project-name --env-file --file --host --title --name --query -C -R -F")
    .split(" ");
const REHEARSAL =
  /^(--?help|--?dry-?run(=(?!false|none).*)?|--what-?if|-whatif|--preview-only|--validate-only|--generate-cli-skeleton)$/i;

/** Whether a call only prints help, or what it would do. */
export function isRehearsal({ program, args }: Call): boolean {
  return /^(make|just|task)$/.test(program) && args.some(({ text }) => text === "-n") ||
    args.some(({ text }) => REHEARSAL.test(text)) || /^(help|-h)$/.test(args.at(-1)?.text ?? "") ||
    args[0]?.text === "help";
}

const cut = (text: string): string => text.slice(0, MAX_WORD_LENGTH);

/** A call's arguments as one line, short enough for any pattern. */
export function lineOf({ args }: Call): string {
  return args.slice(0, MAX_ACTION_WORDS).map(({ text }) => cut(text)).join(" ");
}

/**
 * The operands, from each one that may be the subcommand. In `docker --log-level warn volume rm`, nothing says whether
 * `warn` is an option's value.
 */
export function readingsOf({ args }: Call, operands: readonly Word[]): (readonly Word[])[] {
  const mayBeValue = (word: Word): boolean => /^-[^=]+$/.test(args[args.indexOf(word) - 1]?.text ?? "");
  const readings = [operands];
  while (readings.length < MAX_LEADING_VALUES && readings.at(-1)!.length > 1 && mayBeValue(readings.at(-1)![0])) {
    readings.push(readings.at(-1)!.slice(1));
  }
  return readings;
}

/** The first action of a table that a call performs. */
export function actionOf(table: readonly Action[], call: Call): Action | undefined {
  const { operands, afterDashes, has } = call.parse(VALUED);
  const own = operands.slice(0, Math.min(MAX_ACTION_WORDS, operands.length - (afterDashes?.length ?? 0)));
  // `python manage.py flush` is a call of manage.py.
  const program = /^(python[\d.]*|py|php|ruby|node)$/.test(call.program)
    ? basename(own.shift()?.text ?? "")
    : call.program;
  // Free text, such as a title, is no subcommand.
  const phrases = readingsOf(call, own).map((words) =>
    words.map(({ text }) => /\s/.test(text) ? "_" : cut(text)).join(" ")
  );
  const line = lineOf(call);
  return table.find(([programs, says, , { with: wanted, unless, needs, spares } = {}]) =>
    programs.split(" ").includes(program) &&
    phrases.some((phrase) => new RegExp(`(^| )(${says.source})( |$)`, says.flags).test(phrase)) &&
    (!wanted || has(...wanted.split(" "))) && !(unless && has(...unless.split(" "))) &&
    (needs?.test(line) ?? true) && !spares?.test(line)
  );
}

/** The fact about a call that performs an action of a table, and is no rehearsal. */
export function factFrom(table: readonly Action[], call: Call): string | undefined {
  const would = !isRehearsal(call) && actionOf(table, call)?.[2];
  return would ? `${typedCall(call)} would ${would}.` : undefined;
}

/** A rule that is no more than its table. */
export function tableRule(info: RuleInfo, table: readonly Action[]): Rule<Call> {
  return rule<Call>({ ...info, check: (call) => factFrom(table, call) });
}
