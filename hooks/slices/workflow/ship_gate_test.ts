import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { ALL_TICKED, STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { openScope } from "../../kernel/config/load.ts";
import { dispatch } from "../../kernel/dispatch.ts";
import { SLICES } from "../list.ts";

/** The gate's reason for a command, or undefined. The commands are only read. */
async function gate(ground, command, tool_name = "Bash") {
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    cwd: ground.project,
    tool_name,
    tool_input: { command },
  };
  const { answer } = await dispatch(payload, await openScope(ground.world, SLICES, ground.project), {
    only: ["workflow"],
  });
  assert.notEqual(answer?.hookSpecificOutput?.permissionDecision, "ask", command);
  return answer?.hookSpecificOutput?.permissionDecisionReason;
}

async function gated() {
  const ground = await playground("repo");
  ground.write({ [STATE]: stateText(TWO_OPEN), "ship.sh": "git add -A\ngit commit -m x\n" });
  await ground.sh(
    `git init -q ../other; git config alias.ci commit; git config alias.c 'ci -v'; git config alias.st status
    git config --global alias.up '!git add -A && git push'; git config alias.loop loop; ln -s "$PWD/src" ../link`,
  );
  return ground;
}

const SHIPS = [
  "git commit",
  `git commit -m "$(cat <<'EOF'\nFix it\n\nSee --help and --dry-run.\nEOF\n)"`,
  "git commit -m --dry-run",
  "git commit -m -h",
  "git commit -nm x",
  "git commit -m x -- --dry-run",
  "git commit --amend --no-edit",
  "git push --dry-run --no-dry-run",
  "git push -u origin HEAD 2>&1 | tail -3",
  "git push --dry-run && git push",
  "git --no-pager -c user.name=x -C src commit -m x",
  "/usr/bin/git push",
  "\\git 'push'",
  "GIT_AUTHOR_NAME=x env -u A command timeout 60 git push",
  "for r in a b; do git push $r; done",
  "if true; then (git push); fi",
  "echo $(git push)",
  "echo origin | xargs git push",
  "f() { git push; }; f",
  "eval 'git push'",
  "bash ship.sh",
  "cd ../other && git -C ../project push",
  "cd ../other; git --git-dir=../project/.git push",
  "cd ../other; GIT_DIR=../project/.git git push",
  "cd ../link && git push",
  'cd "$UNKNOWN" && git push',
  "cd /missing; git push",
  "git init && git commit -m x",
  'git "$VERB" origin',
  "git ci -m x",
  "git c",
  "git up",
  "git -c alias.go=push go",
  "gh pr create --title x --body 'git push --dry-run'",
  "gh -R a/b pr create -t -h",
  "gh pr --repo a/b new",
];

const STAYS = [
  "git status && git log --grep commit",
  "git commit-tree HEAD^{tree}",
  "git stash push",
  'echo "git push"',
  "grep -r 'git commit' .",
  "cat >notes.md <<EOF\ngit push\nEOF",
  "# git push",
  "git commit --help",
  "git commit -h",
  "git help push",
  "git --help push",
  "git commit --dry-run -m x",
  "git push -n",
  "git push -fn origin",
  "git push --dry",
  "git ci --dry-run",
  "git st",
  "git loop",
  "git lfs ls-files",
  "gh pr view 1; gh issue create -t pr; gh pr list --search create",
  "gh pr create --dry-run",
  "gh pr create --help",
  "git -C ../other commit -m x",
  "cd ../other && git push",
  'cd "$(mktemp -d)" && git init && git commit -m x',
  "mkdir demo && cd demo && git init -q && git commit -m x",
  "git worktree add ../new && cd ../new; git commit -m x",
  "ssh build 'git push'",
];

Deno.test("the gate stops each form of shipping, and nothing else", async () => {
  await using ground = await gated();
  const stopped = async (commands) => {
    const reasons = await Promise.all(commands.map((command) => gate(ground, command)));
    return commands.filter((_, i) => reasons[i]);
  };
  assert.deepEqual(await stopped(SHIPS), SHIPS);
  assert.deepEqual(await stopped(STAYS), []);
  assert.match(await gate(ground, "git add .; git push", "PowerShell"), /^`git push` must wait/);
});

Deno.test("wrapping a ship command never hides it, and quoting it always does", async () => {
  await using ground = await gated();
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const wraps = [
    (text) => `true && ${text}`,
    (text) => `ls\n${text}`,
    (text) => `( ${text} ) | cat`,
    (text) => `while false; do ${text}; done`,
    (text) => `A=1 timeout 5 bash -c ${quoted(text)}`,
    (text) => `cd . || exit; ${text}`,
  ];
  const ships = fc.constantFrom("git commit -m x", "git -C src push", "gh pr create --fill");
  await fc.assert(
    fc.asyncProperty(ships, fc.array(fc.constantFrom(...wraps), { maxLength: 4 }), async (ship, chosen) => {
      const command = chosen.reduce((text, wrap) => wrap(text), ship);
      return Boolean(await gate(ground, command)) && !await gate(ground, `echo ${quoted(command)}`);
    }),
    { seed: 4, numRuns: 60 },
  );
});

Deno.test("a gate is open if any of its items is, and a strange box or file names its fault", async () => {
  await using ground = await playground("repo");
  for (
    const [items, reason] of [
      [[...ALL_TICKED, "[ ] verified again"], /Verified is unticked on line 14/],
      [[...ALL_TICKED.slice(0, 2), "[x] Plugins verified", "[x] ~~Verified~~"], /Verified is not in the checklist/],
      [[...ALL_TICKED.slice(0, 2), "[?] Verified"], /Verified has a box on line 13/],
      [[...ALL_TICKED, "[ ] E2E verified — N/A: no UI"], /E2E verified is unticked/],
      [[...ALL_TICKED, "[ ] Plan review loop", "[ ] E2E use cases designed", "[?] Docs"], /^undefined$/],
      [[...ALL_TICKED, "x".repeat(300_000)], /state\.md: it is over 256 KiB/],
    ]
  ) {
    ground.write({ [STATE]: stateText(items) });
    assert.match(String(await gate(ground, "git push")), reason);
  }
  await ground.sh(`rm ${STATE}; mkdir ${STATE}`);
  assert.match(await gate(ground, "git push"), /it is not a file/);
});

Deno.test("Verified holds from a passing run of the checks until a file changes, through staging and commits", async () => {
  await using ground = await playground("repo");
  const config = (...commands) => ground.write({ ".claude/claudetto.jsonc": { checks: { commands } } });
  ground.write({ [STATE]: stateText(TWO_OPEN) });
  config("grep -q hi src/app.ts", "true");
  assert.match((await ground.bash("git push")).reason, /`claudetto setup --trust`/);
  await ground.run(["setup", "--trust"]);
  assert.equal((await ground.run(["checks", "true"])).code, 0);
  ground.write({ [STATE]: stateText(ALL_TICKED) });
  assert.match(await gate(ground, "git push"), /`grep -q hi src\/app.ts` did not run yet/);
  assert.equal((await ground.run(["checks"])).code, 0);
  assert.equal(await gate(ground, "git commit -m x"), undefined);
  await ground.sh("git add -A; git commit -qm Config");
  assert.equal(await gate(ground, "git push"), undefined);

  await ground.sh("sed -i s/hi/ho/ src/app.ts");
  assert.match(await gate(ground, "git push"), /files have changed since the checks ran/);
  assert.equal((await ground.run(["checks"])).code, 1);
  assert.match(await gate(ground, "git push"), /`grep -q hi src\/app.ts` failed/);

  // A worktree shares the trust, but has results of its own.
  await ground.sh("git worktree add -q ../linked");
  assert.match(await gate(ground, "git -C ../linked push"), /linked\/\.claude\/local\/state\.md.*did not run yet/);
  assert.equal((await ground.run(["checks"], { cwd: `${ground.home}/linked/src` })).code, 0);
  assert.equal(await gate(ground, "git -C ../linked push"), undefined);

  config("true");
  assert.match(await gate(ground, "git push"), /not trusted yet/);
});
