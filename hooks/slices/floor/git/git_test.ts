import assert from "node:assert/strict";
import { assertVerdictsIn } from "../../../../testing/floor.ts";
import { playground } from "../../../../testing/playground.ts";
import { objectionsOf } from "../../../../testing/verdicts.ts";
import { hostWith } from "../../../adapters/host.ts";

const verdicts = (table, prepare, tool) => assertVerdictsIn("unsaved_history", table, prepare, tool);

Deno.test("putting files back asks only over their changes", () =>
  verdicts({
    "git/discard-uncommitted": `
      git reset --hard
      git reset --har origin/main
      cd docs && git reset --hard
      git --git-dir=.git --work-tree=. reset --hard
      git checkout .
      git checkout src/app.ts
      git checkout HEAD src
      git checkout main -- '*.ts'
      git checkout -f pushed
      git checkout -- :/
      git restore .
      git restore -SW src
      git restore --source=HEAD~1 src/app.ts
      git restore . ':!docs'
      git switch --discard-changes pushed
      git switch -f pushed
      git checkout-index -af
      git read-tree --reset -u HEAD
      git diff | git apply -R
      git diff --name-only | xargs git checkout --
      git checkout $(git diff --name-only)
      yes | git checkout -p
      git add -A && git reset --hard
      git rm -r --cached . && git reset --hard
      git add -A && git reset && git checkout .
      git stash && git stash pop && git reset --hard
      git stash push docs && git reset --hard
      git diff --stat > /tmp/a && git reset --hard
      cd missing; git reset --hard
      cd "$dir" && git reset --hard
      ssh host 'cd app && git reset --hard'`,
    pass: `
      git reset --soft HEAD~1
      git reset HEAD src/app.ts
      git reset --keep HEAD~1
      git reset --hard --help
      git restore --staged .
      git restore docs README.md
      git restore . ':!src'
      git checkout pushed
      git checkout -
      git checkout -b new
      git checkout -- docs/manual.md
      git checkout $branch
      git checkout -p
      cd docs && git checkout .
      git switch pushed
      git stash && git reset --hard origin/main
      git commit -am wip && git reset --hard
      git add -u && git checkout -- .
      git diff > /tmp/work.patch && git checkout .
      cp src/app.ts /tmp/app.ts && git restore src/app.ts
      git clone . copy && cd copy && git reset --hard HEAD~1
      cd "$(mktemp -d)" && git init && git reset --hard
      git apply -R fix.patch
      git commit -m 'git reset --hard'`,
  }));

Deno.test("an alias is judged as what it stands for, and a list of paths as what it lists", () =>
  assertVerdictsIn(
    "unsaved_files",
    {
      "git/discard-uncommitted": `
      git undo
      git again
      git co -- src
      cd docs && git wipe
      git -c alias.x='reset --hard' x
      git config alias.x 'checkout .' && git x
      git diff --name-only | xargs git checkout --`,
      pass: `
      git co -- docs
      git stash && git undo
      git loop
      git unknown
      git status
      git diff --name-only --diff-filter=U | xargs git checkout --theirs --
      git ls-files --deleted | xargs git checkout --
      git diff --name-only -- docs | xargs git restore`,
    },
    `printf '[Alias]\\r\\n\\tco = checkout # short\\r\\n' >> ~/.gitconfig; git config alias.undo 'reset --hard'; git config alias.again undo
    git config alias.wipe '!echo "a"; git checkout .'; git config alias.loop loop; git config alias.status 'reset --hard'`,
  ));

Deno.test("on a clean tree, nothing is discarded", () =>
  verdicts({
    pass: ["git reset --hard", "git checkout -f .", "git restore .", "git clean -fd"],
    "git/discard-uncommitted": ["git stash pop && git reset --hard"],
  }, "git add -A; git commit -qm work; rm docs/manual.md"));

Deno.test("staged changes survive a checkout from the index, and no other", () =>
  verdicts({
    pass: ["git checkout -- .", "git restore src"],
    "git/discard-uncommitted": ["git checkout HEAD -- src", "git reset --hard", "git restore --staged --worktree ."],
  }, "git add src"));

Deno.test("taking one side of a conflict passes", () =>
  verdicts(
    { pass: ["git checkout --theirs src/local.ts", "git merge --abort"] },
    "echo other > src/local.ts; git add -A; git commit -qm other; git merge local || true",
  ));

Deno.test("a forced removal of a worktree or submodule asks over its changes", () =>
  verdicts(
    {
      "git/discard-uncommitted": ["git worktree remove --force ../dirty", "git submodule deinit -f --all"],
      pass: `
        git worktree remove -f ../tidy
        git worktree remove ../dirty
        git submodule deinit lib
        git submodule update --init
        git checkout -- lib`,
    },
    `git worktree add -q ../dirty pushed; git worktree add -q ../tidy merged; echo new > ../dirty/new.ts
     git -c protocol.file.allow=always submodule add -q -b main ~/origin.git lib; git commit -qm lib; echo a >> lib/README.md`,
  ));

Deno.test("a clean asks when it takes what cannot be built again", () =>
  verdicts({
    "git/clean": `
      git clean -f
      git clean -fdX
      git clean --force -d -- '*.md'
      git clean -fd -e ideas.md
      git clean -f drafts
      git rm --cached src/app.ts && git clean -f src
      git -c clean.requireForce=false clean
      git stash -u && git clean -fdx`,
    pass: `
      git clean -n
      git clean -fdxn
      git clean -d
      git clean -fdx dist node_modules
      git clean -f -e ideas.md
      git clean -fd -e '*.md'
      cd docs && git clean -fdx
      git stash -u && git clean -fd
      git add -A && git clean -fd`,
  }, "mkdir drafts; echo a > drafts/a.md"));

Deno.test("dropping a stash asks unless something else holds it", async () => {
  await verdicts({
    "git/stash-drop": `
      git stash drop
      git stash drop -q 'stash@{0}'
      git stash clear
      git stash && git stash drop
      git stash && git stash apply && git stash clear
      git update-ref -d refs/stash`,
    pass: `
      git stash
      git stash pop
      git stash drop 3
      git stash apply && git stash drop
      git stash pop && git stash clear
      git branch kept 'stash@{0}' && git stash drop
      git stash show -p > /tmp/a.patch && git stash drop`,
  });
  await verdicts({ pass: ["git stash drop"] }, "git stash apply -q");
  await verdicts({ pass: ["git stash clear"] }, "git branch kept 'stash@{0}'");
});

Deno.test("deleting a ref asks when it alone holds commits", () =>
  verdicts(
    {
      "git/delete-branch": `
      git branch -D local
      git branch --delete --force merged local
      git branch -f local main
      git branch -M merged local
      git checkout -B local main
      git switch -C local
      git stash && git switch local && git reset --hard origin/main
      git update-ref -d refs/heads/local
      git tag -d only
      git fetch origin +main:local
      git branch | grep -v main | xargs git branch -D
      git push origin --delete pushed && git branch -D pushed
      git branch -D pushed && git push origin :pushed`,
      pass: `
      git branch -d local
      git branch -D merged pushed missing
      git branch -D squashed
      git branch -M main
      git stash && git switch local && git reset --hard HEAD~1
      git checkout -B local local
      git branch --merged | xargs git branch -D
      git branch | grep merged | xargs git branch -D
      git merge local && git branch -D local
      git push origin local && git branch -D local
      git tag kept local && git branch -D local
      git push origin --delete pushed
      git tag -d v1
      git remote remove origin`,
    },
    `git tag v1; git tag only "$(git commit-tree -m Only 'HEAD^{tree}')"
      git switch -qc squashed; echo a > a.ts; git add a.ts; git commit -qm a; git switch -q main
      git merge -q --squash squashed; git commit -qm Squashed`,
  ));

Deno.test("a push asks when it may take commits off a remote", async () => {
  await verdicts({
    "git/force-push-default": `
      git push -f
      git push --force origin main
      git push origin +HEAD
      git push origin +local:refs/heads/main
      git push -uf origin "$(git branch --show-current)"
      git push origin :main
      git push --delete origin main
      git push --mirror
      git push -f --all
      git push --force --tags
      git push --force-with-lease origin HEAD~1:main
      git commit --amend -m x && git push --force-with-lease
      git push -f origin local:pushed
      git push -f origin "$branch"`,
    pass: `
      git push
      git push --follow-tags origin main
      git push --force-with-lease origin main
      git push -f origin pushed
      git push -f --dry-run origin main
      git switch pushed && git push -f
      git checkout -b new && git push -fu origin HEAD`,
  });
  await verdicts(
    { pass: ["git push -f", "git push --force-with-lease"] },
    "git switch -q pushed; git commit -q --amend -m New",
  );
});

Deno.test("expiring and pruning ask when commits would go", async () => {
  const [expire, prune] = ["git reflog expire --expire=now --all", "git gc --prune=now"];
  await verdicts({
    "git/history-rewrite": [expire, "git filter-branch --tree-filter true", "git filter-repo --path a --force"],
    pass: [prune, "git gc", "git reflog", "git prune -n", "git filter-repo --analyze", "git reflog expire --all"],
  });
  await verdicts({ "git/history-rewrite": [prune, "git prune"] }, "git stash drop -q");
  await verdicts({
    pass: [expire, "git filter-repo --path a"],
    "git/history-rewrite": [`git reset --soft HEAD~1 && ${expire}`, "git commit -am wip && git filter-repo --path a"],
  }, "git stash pop -q; git push -q origin local");
});

Deno.test("PowerShell gets the git rules", () =>
  verdicts(
    {
      "git/discard-uncommitted": [
        "git.exe reset --hard",
        "Set-Location src; git checkout -- .\\app.ts",
        "git restore src\\app.ts",
      ],
      "git/stash-drop": ["git stash drop 'stash@{0}'"],
      pass: ["git status; git checkout docs"],
    },
    "",
    "PowerShell",
  ));

Deno.test("a bare repository is looked at too", () =>
  verdicts({
    "git/delete-branch": ["git -C ~/origin.git branch -D pushed", "git --git-dir ~/origin.git branch -D pushed"],
    "git/discard-uncommitted": ["git --git-dir ~/origin.git --work-tree ~ reset --hard"],
    pass: ["git -C ~/origin.git branch -D main"],
  }));

Deno.test("without git, a rule that needs it asks", async () => {
  await using ground = await playground("unsaved_history");
  const blind = { ...ground, host: hostWith({ ...ground.env, PATH: "/missing" }) };
  for (
    const command of [
      "git reset --hard",
      "git clean -fd",
      "git stash drop",
      "git branch -D local",
      "git push -f",
      "rm -rf .git",
    ]
  ) {
    assert.notDeepEqual(await objectionsOf("floor", blind, command), [], command);
  }
});
