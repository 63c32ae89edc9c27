/** The rule about git calls that put files back as they were. */
import { join } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import { tempStandIn } from "../../../kernel/shell/call.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { sourcesOf } from "../chain.ts";
import { isRebuildable, isRebuildableSource } from "../file_kinds.ts";
import { keptEarlier } from "../kept_earlier.ts";
import { fedBy } from "../listings.ts";
import { listPaths, lossesOf } from "../losses.ts";
import { isDisposable, isWithin } from "../places.ts";
import { located } from "../selection.ts";
import { unsavedBefore } from "../status.ts";
import { mayCover } from "./pathspecs.ts";
import { changesBefore, factFor, type Repository, verbOf } from "./repository.ts";

/** The `git status` letters of changes that hold content. A deleted file's is still in a commit. */
const UNSTAGED = /^.[MTA]|^U.|^.U/;
const ANY_CHANGE = /[MTAU]/;
/** Taking one side of a conflict is how it gets resolved. */
const UNSTAGED_BUT_CONFLICTS = /^[^U][MT]|^ A/;

interface Discard {
  readonly codes: RegExp;
  /** None stands for the whole work tree. */
  readonly specs: readonly Word[];
  readonly onlySubmodules?: boolean;
}

function discardBy(git: Call, hook: Hook): Discard | undefined {
  const { has, operands: [, ...rest], afterDashes } = git.parse(["-s", "--source", "-b", "-B", "-c", "-C", "--orphan"]);
  const forced = has("-f", "--force");
  const unstaged = has("--ours", "--theirs", "-m", "--merge") ? UNSTAGED_BUT_CONFLICTS : UNSTAGED;
  const everything = { codes: ANY_CHANGE, specs: [] };
  // With nothing on its standard input, no hunk is picked.
  if (has("-p", "--patch") && !git.stdin) return;
  const listed = has("--pathspec-from-file", "-p", "--patch");
  switch (verbOf(git)) {
    case "reset":
      return has("--hard") ? everything : undefined;
    case "switch":
      return forced || has("--discard-changes") ? everything : undefined;
    case "read-tree":
      return has("--reset") && has("-u") ? everything : undefined;
    case "checkout-index":
      return forced && !has("--prefix") ? { codes: UNSTAGED, specs: rest } : undefined;
    case "restore":
      if (has("-S", "--staged") && !has("-W", "--worktree") || rest.length === 0 && !listed) return;
      return { codes: has("-S", "--staged") ? ANY_CHANGE : unstaged, specs: rest };
    case "checkout": {
      const specs = afterDashes ?? (rest[0] && namesFiles(rest[0], git, hook) ? rest : rest.slice(1));
      if (specs.length === 0) return forced ? everything : listed ? { codes: unstaged, specs } : undefined;
      return { codes: specs.length < rest.length ? ANY_CHANGE : unstaged, specs };
    }
    case "submodule":
      if (!forced || !/^(deinit|update)$/.test(rest[0]?.text)) return;
      return { codes: UNSTAGED, specs: rest.slice(1), onlySubmodules: true };
    case "apply": {
      const diff = sourcesOf([git.stdin, ...rest]).find((source) => source.is("git", "diff"));
      if (!diff || !has("-R", "--reverse") || has("--check", "--cached", "--stat")) return;
      const specs = diff.operands().slice(1).filter(({ text }) => text !== "HEAD");
      return { codes: ANY_CHANGE, specs };
    }
  }
}

/** Whether the first operand of `git checkout` is a path, and no branch. */
function namesFiles(word: Word, git: Call, { world }: Hook): boolean {
  if (!word.known) return sourcesOf([word]).some((source) => /^(diff|ls-files|status)$/.test(verbOf(source)));
  const path = git.path(word);
  return /^(\.|:)|[*?]|\/$/.test(word.text) || path !== null && world.files.stat(path) !== null;
}

/** Whether an earlier `git diff > file` has saved these changes. */
function savedAsPatch(git: Call, repository: Repository): (path: string, code: string) => boolean {
  const diffs = repository.earlier.filter((diff) =>
    verbOf(diff) === "diff" && git.follows(diff) &&
    !diff.hasFlag("--stat", "--name-only", "--name-status", "--quiet") &&
    (diff.hasFlag("--output") ||
      diff.redirects.some(({ descriptor, path }) => descriptor === 1 && path !== "/dev/null"))
  );
  return (path, code) =>
    diffs.some((diff) => {
      const words = diff.operands().slice(1);
      const specs = words.filter(({ text }) => text !== "HEAD");
      const isWhole = diff.hasFlag("--cached", "--staged")
        ? code[1] === " "
        : code[0] === " " || specs.length < words.length;
      return isWhole && mayCover(specs, repository, repository.root)(path);
    });
}

async function discarded(git: Call, discard: Discard, repository: Repository, hook: Hook): Promise<string | undefined> {
  const { root, cwd, earlier } = repository;
  const named = mayCover(discard.specs, repository, root);
  const lists = discard.specs.map((word) => fedBy(word, git, true, hook));
  const isListed = (file: string, code: string): boolean =>
    lists.length === 0 ||
    lists.some((list) =>
      list?.some(({ root, picks, codes }) =>
        isWithin(file, root) && codes?.test(code) !== false && (picks?.(file) ?? true)
      ) ?? true
    );
  const [isKept, isPatched] = [await keptEarlier(git, hook), savedAsPatch(git, repository)];
  const lost = (await changesBefore(git, repository, hook)).filter(({ code, path }) => {
    const file = join(root, path);
    // A submodule's own changes go only when the call reaches into it.
    const reaches = (): boolean =>
      hook.world.files.stat(file)?.kind === "folder"
        ? discard.onlySubmodules || git.hasFlag("--recurse-submodules")
        : !discard.onlySubmodules;
    return discard.codes.test(code) && named(file) && isListed(located(file, hook), code) &&
      !isRebuildableSource(path) &&
      !isDisposable(file, hook) &&
      !isKept(located(file, hook)) && !isPatched(file, code) && reaches();
  });
  if (lost.length > 0) {
    return `discard uncommitted changes in ${listPaths(lost.map(({ path }) => located(join(root, path), hook)), hook)}`;
  }
  const stashes = earlier.filter((call) => verbOf(call) === "stash");
  if (stashes.length === 1 && stashes[0].is("git", "stash", "pop") && named(join(cwd, "any"))) {
    return "discard the changes that `git stash pop` has just taken out of the stash";
  }
}

/** Git refuses to remove a worktree with changes, unless it is forced. */
async function removedWorktree(git: Call, hook: Hook): Promise<string | undefined> {
  const word = git.operands()[2];
  const path = word && (git.path(word) ?? tempStandIn(word, git.cwd));
  if (!path) {
    return word && !git.file ? "remove a worktree that is only known when it runs, changes and all" : undefined;
  }
  const root = located(path, hook, true);
  if (hook.world.files.checkout(root)?.root !== root) return;
  const { files } = await lossesOf([{ root, deep: true, codes: /[^!]/ }], git, hook);
  const staged = (await unsavedBefore(git, root, hook))?.changes.filter(({ code }) => /^[AM] $/.test(code)) ?? [];
  const lost = [...files, ...staged.filter(({ path }) => !isRebuildable(path)).map(({ path }) => join(root, path))];
  if (lost.length > 0) return `discard uncommitted changes in ${listPaths(lost, hook)}`;
}

export const RULES = [
  rule<Call>({
    id: "git/discard-uncommitted",
    outcome: "ask",
    finds:
      "A hard reset, a checkout or restore of paths, or a forced switch, worktree or submodule removal, over changes.",
    why: "Git keeps no copy of uncommitted changes.",
    instead: "Keep them first with `git stash` or a commit, or name only the files whose changes can go.",
    example: "git reset --hard",
    check(git, hook) {
      const harm = "discard uncommitted changes";
      if (git.is("git", "worktree", "remove") && git.hasFlag("-f", "--force")) {
        return factFor(git, hook, harm, () => removedWorktree(git, hook));
      }
      const discard = discardBy(git, hook);
      return discard && factFor(git, hook, harm, (repository) => discarded(git, discard, repository, hook));
    },
  }),
];
