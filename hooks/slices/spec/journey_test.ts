import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { CHANGES, draft, packageText, planned, refused, spec, states } from "../../../testing/spec.ts";

const DIR = `${CHANGES}/greet`;

Deno.test("two dependent packages go from specify to archive, through a rejection and a conflict", async () => {
  await using ground = await playground("repo");
  const commit = (tree, file, text) =>
    ground.sh(`cd '${tree}'; echo '${text}' > ${file}; git add -A; git commit -qm work`);

  await draft(ground, "greet", "large", "--capability", "greeting");
  const requirements = `${DIR}/requirements/greeting.md`;
  const design = ground.read(`${DIR}/design.md`);
  ground.write({
    [requirements]: `${ground.read(requirements)}\n### REQ-2: Part\n\nIt SHOULD say goodbye.\n`,
    [`${DIR}/design.md`]: `${design}\n[NEEDS CLARIFICATION: which language?]\n`,
  });
  assert.match(await refused(ground, "specify greet"), /design\.md:21: \[NEEDS CLARIFICATION: which language\?\]/);
  ground.write({ [`${DIR}/design.md`]: design });
  assert.equal(await spec(ground, "specify greet"), "greet is specified.\nNext: claudetto spec plan greet\n");

  ground.write({
    [`${DIR}/packages/P1.md`]: packageText("P1", { owns: ["src/app.ts"], verify: "grep -q hello src/app.ts" }),
  });
  assert.match(await refused(ground, "plan greet"), /greeting\.md:13: REQ-2 is in no package's `satisfies`/);
  const second = { wave: 2, deps: ["P1"], owns: ["src"], satisfies: ["REQ-2"], verify: "grep -q bye src/app.ts" };
  ground.write({ [`${DIR}/packages/P2.md`]: packageText("P2", second) });
  await spec(ground, "plan greet");
  assert.equal(
    await refused(ground, "implement P2"),
    "Cannot implement greet/P2: it waits for P1 (planned).\nNext: claudetto spec implement greet/P1\n",
  );

  // P1 fails, is rejected, and is then approved. Its worktree lies where Claude Code puts one.
  await spec(ground, "implement P1");
  const one = `${ground.project}/.claude/worktrees/one`;
  await ground.sh(`git worktree add -q -b one '${one}'`);
  const failed = await ground.run(["spec", "verify", "P1", "--in", one]);
  assert.deepEqual([failed.code, failed.stdout.match(/^FAIL grep -q hello src\/app.ts \(exit 1/)?.length], [1, 1]);
  assert.match(await refused(ground, "implement P1"), /its verify failed, so it needs --decision/);
  await spec(ground, "implement P1 --decision fix-code");
  await commit(one, "src/app.ts", "hello?");
  await spec(ground, "verify P1", { cwd: one });
  assert.match(await refused(ground, "review P1 approve", { cwd: one }), /this is a linked worktree/);
  assert.match(await refused(ground, "review P1 reject"), /needs a finding and a decision/);
  await spec(ground, ["review", "P1", "reject", "--finding", "src/app.ts:1: it asks", "--decision", "fix-code"]);
  assert.equal(
    await spec(ground, "status"),
    `greet (large) is implementing: 0 of 2 done
  P1  wave 1  doing    Part P1  rejected with 1 finding
  P2  wave 2  planned  Part P2  waits for P1 (doing)
Next: claudetto spec implement greet/P1 --decision fix-code|revise-spec
`,
  );
  const brief = await spec(ground, "brief P1");
  assert.ok(
    brief.startsWith(`change: greet\nbranch: spec/greet/P1-1\nbase: ${await ground.sh("git rev-parse one")}\n`),
  );
  assert.match(brief, /### REQ-1: Greet\n\nIt MUST greet.\n\n## From earlier attempts\n\n- src\/app.ts:1: it asks\n$/);
  await spec(ground, "implement P1 --decision fix-code");
  await commit(one, "src/app.ts", "hello");
  await spec(ground, `verify P1 --in ${one}`);
  assert.match(await spec(ground, "review P1 approve"), /Next: claudetto spec merge greet\/P1 one\n/);

  await commit(one, "src/app.ts", "hello, unreviewed");
  assert.match(await refused(ground, "merge P1 one"), /`one` is at \w{12}, but \w{12} was approved/);
  await ground.sh(`git -C '${one}' reset -q --hard HEAD~`);
  assert.match(await refused(ground, "merge P1"), /HEAD does not contain the approved commit/);
  ground.write({ "notes.txt": "mine" });
  assert.match(await refused(ground, "merge P1 one"), /uncommitted changes outside the store:\n {2}notes.txt\n/);
  await ground.sh("rm notes.txt");
  assert.equal(await spec(ground, "merge P1 one"), "greet/P1 is done.\nNext: claudetto spec implement greet/P2\n");
  assert.equal(ground.read("src/app.ts"), "hello\n");

  // P2 meets a commit that landed on main meanwhile.
  await spec(ground, "implement P2");
  const two = `${ground.root}/two`;
  await ground.sh(`git worktree add -q -b two '${two}'`);
  await commit(two, "src/app.ts", "hello, bye");
  await spec(ground, `verify P2 --in ${two}`);
  await spec(ground, "review P2 approve");
  await ground.sh("echo 'hello!' > src/app.ts; git commit -qm shout src/app.ts");
  assert.match(await refused(ground, "merge P2 two"), /these files conflict:\n {2}src\/app.ts\nNext: resolve them/);
  assert.match(await refused(ground, "merge P2 two"), /these files conflict/);
  await ground.sh("git add src/app.ts");
  assert.match(await refused(ground, "merge P2 two"), /these files conflict:\n {2}src\/app.ts:1\n/);
  assert.match(await refused(ground, "accept greet"), /P2 \(approved\) is still open/);
  await ground.sh("echo 'hello! bye' > src/app.ts; git add src/app.ts");
  await spec(ground, "merge P2 two");
  assert.equal(await ground.sh("git status --porcelain -- . ':!.claude'"), "");
  assert.deepEqual((await ground.sh("git log --first-parent --format=%s")).split("\n"), [
    "Mark greet/P2 done",
    "Merge greet/P2: Part P2",
    "Record the state of greet",
    "shout",
    "Mark greet/P1 done",
    "Merge greet/P1: Part P1",
    "Record the state of greet",
    "Add the greeter",
  ]);

  assert.match(
    await refused(ground, "archive greet"),
    /it is implementing, not accepted.\nNext: claudetto spec accept/,
  );
  await spec(ground, "accept greet");
  assert.match(await spec(ground, "archive greet"), /^Added REQ-1, REQ-2 to .claudetto\/spec\/specs\/greeting.md\n/);
  assert.equal(
    ground.read(".claudetto/spec/specs/greeting.md"),
    "---\nschema: 1\nkind: spec\ncapability: greeting\n---\n\n# greeting\n\n<!-- from the change greet -->\n\n" +
      "### REQ-1: Greet\n\nIt MUST greet.\n\n### REQ-2: Part\n\nIt SHOULD say goodbye.\n",
  );
  assert.equal(await spec(ground, "list"), "greet  large  archived  2 done\n");
  assert.equal(await spec(ground, "validate greet"), "greet has no faults.\n");
  const { events } = JSON.parse(await spec(ground, "log greet --package P1 --json"));
  assert.equal(
    events.map(({ state }) => state).join(),
    "planned,doing,doing,doing,verified,doing,doing,verified,approved,done",
  );
  assert.equal(events.at(-1).sha, await ground.sh("git rev-parse one"));
  await draft(ground, "later", "medium");
  assert.match(ground.read(`${CHANGES}/later/requirements/later.md`), /### REQ-3:/);
});

Deno.test("a trivial change needs no plan and no branch", async () => {
  await using ground = await playground("repo");
  await spec(ground, ["specify", "typo", "--size", "Trivial", "--verify", "grep -q Greeter README.md"]);
  assert.match(await refused(ground, "specify typo"), /change.md:\d+: REQ-1 is still template text/);
  const file = `${CHANGES}/typo/change.md`;
  ground.write({ [file]: ground.read(file).replace(/\[FILL IN.*/g, "The title MUST have a capital.") });
  const { stdout, stderr } = await ground.run(["spec", "specify", "typo"]);
  assert.equal(stdout, "typo is planned.\nNext: claudetto spec implement typo/P1\n");
  assert.match(stderr, /P1.md: `owns` is empty/);
  await spec(ground, "implement P1");
  ground.write({ "README.md": "# Greeter\n" });
  assert.match(await refused(ground, "verify P1"), /there are uncommitted changes:\n {2}README.md/);
  await ground.sh("git commit -qm 'Mend the title' README.md");
  for (const line of ["verify P1", "review P1 approve", "merge P1", "accept typo", "archive typo"]) {
    await spec(ground, line);
  }
  assert.match(ground.read(".claudetto/spec/specs/typo.md"), /### REQ-1: .*\n\nThe title MUST have a capital.\n$/);
  assert.match(await ground.sh(`cat ${CHANGES}/archive/????-??-??-typo/change.md`), /^status: archived$/m);
  assert.match(await refused(ground, "specify typo"), /it is archived, not draft/);
});

Deno.test("a run that moves HEAD or changes a file proves nothing, and a stray file is named", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", {
    P1: { verify: "git commit -q --allow-empty -m sly" },
    P2: { verify: "false | true" },
    P3: { verify: "echo more >> README.md" },
    P4: {},
  });
  for (const id of ["P1", "P2", "P3", "P4"]) await spec(ground, `implement ${id}`);
  await ground.sh(
    "git worktree add -q -b four ../four; cd ../four; touch src/P4.ts stray; git add -A; git commit -qm four",
  );
  assert.match(await refused(ground, `verify P1 --in ${ground.home}`), /is not a worktree of this repository/);
  const stderr = [];
  for (const id of ["P1", "P2", "P3"]) stderr.push((await ground.run(["spec", "verify", id])).stderr);
  stderr.push((await ground.run(["spec", "verify", "P4", "--in", "../four/src"])).stderr);
  assert.deepEqual(stderr, [
    "The run does not count: HEAD moved during the run.\n",
    "",
    "The run does not count: the run changed README.md.\n",
    "It changes files that it does not own:\n  stray\n",
  ]);
  assert.deepEqual(await states(ground, "greet"), {
    greet: "implementing",
    P1: "doing",
    P2: "doing",
    P3: "doing",
    P4: "verified",
  });
});

Deno.test("a branch that edits the log is not merged, and git's own hooks have their say", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {}, P2: {} });
  await ground.sh(`git add -A; git commit -qm plan
    git worktree add -q -b one ../one; git worktree add -q -b two ../two
    echo >> ../one/${DIR}/events.jsonl; git -C ../one commit -qam one; git -C ../two commit -q --allow-empty -m two
    printf '#!/bin/sh\\necho not today; exit 1\\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`);
  for (const [id, tree] of [["P1", "one"], ["P2", "two"]]) {
    for (const line of [`implement ${id}`, `verify ${id} --in ../${tree}`, `review ${id} approve`]) {
      await spec(ground, line);
    }
  }
  assert.match(await refused(ground, "merge P1 one"), /its commits edit a log:\n.*events.jsonl/);
  assert.match(await refused(ground, "merge P2 two"), /Cannot run git commit: it exited 1.\nnot today/);
  await ground.sh("rm .git/hooks/pre-commit");
  await spec(ground, "merge P2 two");
});

Deno.test("block, drop and the read commands agree on what is ready", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", {
    P1: { owns: ["src/a.ts"] },
    P2: { wave: 2, owns: ["src/*.ts"] },
    P3: { wave: 2, deps: ["P1"], owns: ["docs"] },
    P10: { wave: 3, deps: ["P3"], owns: ["test"] },
  });
  assert.equal(await spec(ground, "ready"), "P1  Part P1\n");
  assert.match(await spec(ground, "next"), /^change: greet\n[^]*^id: P1$/m);
  await spec(ground, "implement P1");
  assert.equal(await spec(ground, "ready"), "No package is ready.\nNext: claudetto spec verify greet/P1 [--in DIR]\n");
  assert.match(await refused(ground, "block P1"), /it needs a note/);
  await spec(ground, ["block", "P1", "--note", "needs API_KEY=hunter2secret \x1b[31m"]);
  assert.equal(await spec(ground, "ready"), "P2  Part P2\n");
  assert.match(
    await spec(ground, "show greet P1"),
    /P1 +blocked +needs API_KEY=REDACTED \ufffd\[31m\nNext: .* --note TEXT/,
  );
  assert.equal(
    await spec(ground, "deps"),
    "Wave 1\n  P1  blocked\nWave 2\n  P2  planned\n  P3  planned  after P1\nWave 3\n  P10  planned  after P3\n" +
      "Blocked: P1 is blocked, and holds up P3, P10\nOverlap: P1 and P2 both own src/a.ts\n",
  );
  assert.match(await refused(ground, "implement P1"), /--note must say what changed/);
  await spec(ground, "drop P1 --reason obsolete");
  assert.match(await refused(ground, "implement P3"), /it waits for P1 \(canceled\)/);
  assert.match(await refused(ground, "implement P1 --note again"), /it is canceled, which is final/);

  await draft(ground, "other", "medium");
  await spec(ground, "specify other");
  assert.equal(
    await spec(ground, "implement P1"),
    "other/P1 is doing.\nNext: claudetto spec verify other/P1 [--in DIR]\n",
  );
  assert.match(await spec(ground, "status"), /^other \(medium\)[^]*\n\ngreet \(large\)/);
  ground.write({ [`${CHANGES}/other/packages/P2.md`]: packageText("P2") });
  assert.match(await refused(ground, "implement P2"), /there are other\/P2 and greet\/P2/);
  await spec(ground, "drop greet --reason over");
  assert.deepEqual(new Set(Object.values(await states(ground, "greet"))), new Set(["canceled"]));
  assert.match(await refused(ground, "status gret"), /Did you mean `greet`\?/);
});
