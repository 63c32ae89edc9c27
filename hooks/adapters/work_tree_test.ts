import assert from "node:assert/strict";
import { playground } from "../../testing/playground.ts";
import { WORK_TREE } from "../slices/checks/ports.ts";

const hashOf = (ground, root = ground.project) => ground.world.use(WORK_TREE).hash(root, [".claude/local"]);
const gitFolder = (ground) => ground.sh("find .git -type f | sort; stat -c '%i %y' .git/index");

Deno.test("the hash is the tree that a commit of everything gets, and taking it adds nothing to .git", async () => {
  await using ground = await playground("repo");
  const seen = new Set([await hashOf(ground)]);
  for (
    const change of [
      "sed -i s/hi/ho/ src/app.ts",
      `echo x >'new fïle.ts'; echo y >-dash; echo z >$'line\\nbreak'`,
      "rm README.md",
      "chmod +x src/app.ts",
      "ln -s src/app.ts link",
      "git mv src lib",
      "rm package.json; mkdir package.json; echo x >package.json/inner",
      "rm -r lib; echo x >lib",
      "echo 1 >staged; git add staged; echo 2 >staged",
      "echo 1 >meant; git add -N meant",
      "git update-index --split-index; echo 3 >staged",
      `git config core.autocrlf true; printf 'a\\r\\n' >crlf.txt`,
      "git checkout -qb side; echo s >staged; git commit -qam S; git checkout -q main; echo m >staged; git commit -qam M; git merge side || true",
    ]
  ) {
    await ground.sh(change);
    const before = await gitFolder(ground);
    const hash = await hashOf(ground);
    assert.equal(await gitFolder(ground), before, change);
    assert.equal(hash, await ground.sh("git add -A; git commit -qm Next; git rev-parse HEAD^{tree}"), change);
    assert.equal(await hashOf(ground), hash, change);
    assert.ok(!seen.has(hash), change);
    seen.add(hash);
  }
});

Deno.test("ignored files, nested repositories and the state file, tracked or not, are left out", async () => {
  await using ground = await playground("repo");
  const hash = await hashOf(ground);
  await ground.sh("mkdir -p dist .claude/local; echo x >dist/a; echo x >.claude/local/state.md; git init -q nested");
  assert.equal(await hashOf(ground), hash);
  await ground.sh("git add .claude; git commit -qm State; echo y >.claude/local/state.md");
  assert.equal(await hashOf(ground), hash);
});

Deno.test("a change of the same size in the instant of the last staging is seen", async () => {
  await using ground = await playground("repo");
  await ground.sh(`git config core.trustctime false; touch -d @1700000000 src/app.ts; git add -A
    touch -d @1700000000 .git/index`);
  const hash = await hashOf(ground);
  await ground.sh(`echo 'export const greeting = "ho";' >src/app.ts; touch -d @1700000000 src/app.ts`);
  assert.notEqual(await hashOf(ground), hash);
});

Deno.test("a linked worktree and a repository with no commit have a hash, and a plain folder has none", async () => {
  await using ground = await playground("repo");
  await ground.sh(
    "git worktree add -q ../linked; git init -q ../fresh; cp -r src *.* .gitignore ../fresh; mkdir ../plain",
  );
  assert.equal(await hashOf(ground, `${ground.home}/linked`), await hashOf(ground));
  assert.equal(await hashOf(ground, `${ground.home}/fresh`), await hashOf(ground));
  assert.equal(await hashOf(ground, `${ground.home}/plain`), null);
});
