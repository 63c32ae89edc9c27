/** The rule about `git clean`. */
import { join } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { wildcardSource } from "../../../kernel/shell/wildcard.ts";
import { listPaths, lossesOf } from "../losses.ts";
import { located } from "../selection.ts";
import { mayCover } from "./pathspecs.ts";
import { changesBefore, factFor, type Repository, verbOf } from "./repository.ts";

const VALUED = ["-e", "--exclude"];

async function cleaned(git: Call, repository: Repository, hook: Hook): Promise<string | undefined> {
  if ((await changesBefore(git, repository, hook)).length === 0) return;
  const { has, values, operands: [, ...specs] } = git.parse(VALUED);
  const [root, cwd] = [repository.root, repository.cwd].map((path) => located(path, hook, true));
  const named = mayCover(specs, { ...repository, root, cwd }, cwd);
  // With -X, a pattern adds to what goes.
  const spared = (has("-X") ? [] : values(...VALUED)).map(({ text }) =>
    new RegExp(`/${wildcardSource(text.replace(/^\/|\/$/g, ""))}(/|$)`)
  );
  const twiceForced =
    git.args.map(({ text }) => text === "--force" ? "f" : /^-\w+$/.exec(text)?.[0]).join("").split("f").length > 2;
  const { files } = await lossesOf(
    [{
      root,
      deep: true,
      codes: has("-X") ? /!!/ : has("-x") ? /\?\?|!!/ : /\?\?/,
      picks: (path) => named(path) && !spared.some((pattern) => pattern.test(path.slice(root.length))),
      skips: (folder) =>
        !has("-d") && specs.length === 0 || !twiceForced && hook.world.files.stat(join(folder, ".git")) !== null,
    }],
    git,
    hook,
  );
  if (files.length > 0) return `delete files that no commit holds: ${listPaths(files, hook)}`;
}

export const RULES = [
  rule<Call>({
    id: "git/clean",
    outcome: "ask",
    finds: "A `git clean` that takes untracked or ignored files which cannot be built again.",
    why: "Git has never had a copy of them.",
    instead:
      "Name only what can go, spare the rest with `-e`, or keep it first with `git stash -u` (`-a` for ignored files).",
    example: "git clean -fd",
    check(git, hook) {
      const { has } = git.parse(VALUED);
      const runs = has("-f", "--force") || has("-i", "--interactive") && git.stdin ||
        git.gitOptions.some(({ text }) => /^clean\.requireforce/i.test(text));
      if (verbOf(git) !== "clean" || !runs || has("-n", "--dry-run")) return;
      return factFor(git, hook, "delete untracked files", (repository) => cleaned(git, repository, hook));
    },
  }),
];
