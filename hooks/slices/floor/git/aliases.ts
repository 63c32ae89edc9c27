/** What a git alias stands for. The config files are read as they are, so that a harmless alias starts no process. */
import { parse } from "ini";
import type { Hook } from "../../../kernel/hook.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { UNKNOWN } from "../inline_values.ts";
import { MAX_ALIAS_DEPTH } from "../limits.ts";
import { callsUnder, quoted } from "../stand_ins.ts";

/** The calls that a git call amounts to, if its subcommand is an alias. `listed` are all the calls of the command. */
export function callsOfAlias(git: Call, listed: readonly Call[], hook: Hook, depth = 0): Call[] {
  const [verb, ...args] = git.args;
  const alias = git.program === "git" && verb && depth < MAX_ALIAS_DEPTH && aliasOf(verb.text, git, listed, hook);
  if (!alias) return [];
  const given = args.map(({ pieces, glob }) => quoted(pieces.join(UNKNOWN), glob)).join(" ");
  // Git runs a shell alias from the top of the work tree.
  const top = git.cwd && hook.world.files.checkout(git.cwd)?.root;
  const code = alias.startsWith("!") ? `cd ${quoted(top ?? ".", false)} && ${alias.slice(1)}` : `git ${alias}`;
  return callsUnder(git, `${code} ${given}`, hook).flatMap((
    call,
  ) => [call, ...callsOfAlias(call, listed, hook, depth + 1)]);
}

function aliasOf(
  name: string,
  git: Call,
  listed: readonly Call[],
  { world: { files, env } }: Hook,
): string | undefined {
  const key = `alias.${name}`;
  const option = git.gitOptions.findLast(({ text }) => text.startsWith(`${key}=`));
  if (option) return option.text.slice(key.length + 1);
  const setter = listed.findLast((call) => call.is("git", "config") && call.args.at(-2)?.text === key);
  if (setter) return setter.args.at(-1)!.text;

  const { home } = env.places();
  const main = git.cwd && files.checkout(git.cwd)?.main;
  return [...main ? [`${main}/.git/config`] : [], `${home}/.gitconfig`, `${home}/.config/git/config`]
    .map((path) => parse(files.read(path)?.replace(/\[alias\]/gi, "[alias]") ?? "").alias?.[name]).find((value) =>
      typeof value === "string"
    );
}
