import assert from "node:assert/strict";
import { BINARY, playground } from "../../../../testing/playground.ts";
import { CHANGES, draft, packageText, planned, refused, spec, states } from "../../../../testing/spec.ts";

const DIR = `${CHANGES}/greet`;
const LOG = `${DIR}/events.jsonl`;
const SPEC = ".claudetto/spec/specs/greet.md";

async function accepted(ground) {
  await planned(ground, "greet", { P1: {} });
  await spec(ground, "drop P1 --reason none");
  await spec(ground, "accept greet");
}

Deno.test("parallel worktrees lose no event, and of two racing for one move only one wins", async () => {
  await using ground = await playground("repo");
  const ids = ["P1", "P2", "P3", "P4", "P5", "P6"];
  await planned(ground, "greet", Object.fromEntries(ids.map((id) => [id, {}])));
  await ground.sh(
    `git add -A; git commit -qm plan; for id in ${ids.join(" ")}; do git worktree add -q "../tree $id" -b $id; done`,
  );
  const starts = await Promise.all([...ids, ...ids].map((id) => ground.run(["spec", "implement", id])));
  assert.equal(starts.filter(({ code }) => code === 0).length, 6);
  await Promise.all(ids.map((id) => spec(ground, `verify ${id}`, { cwd: `${ground.home}/tree ${id}` })));
  const { events } = JSON.parse(await spec(ground, "log --json"));
  assert.deepEqual(
    events.slice(9).map((event) => `${event.state} ${event.branch ?? event.package}`).sort(),
    [...ids.map((id) => `doing ${id}`), "implementing undefined", ...ids.map((id) => `verified ${id}`)],
  );
  assert.equal(await spec(ground, "validate"), "greet has no faults.\n");
  assert.equal(await ground.sh("git -C '../tree P1' status --porcelain"), "");
});

Deno.test("a kill leaves a store that opens, and holds no lock", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {}, P2: {} });
  const options = { cwd: ground.project, env: ground.env, clearEnv: true, stdout: "null", stderr: "null" };
  const start = (...args) => new Deno.Command(BINARY, { ...options, args: ["spec", ...args] }).spawn();
  const began = performance.now();
  await start("block", "P2", "--note", "first").status;
  const whole = performance.now() - began;
  for (let i = 0; i < 20; i++) {
    const before = ground.read(LOG);
    const child = start("block", "P2", "--note", `try ${i}`);
    await new Promise((resolve) => setTimeout(resolve, whole * (0.5 + i / 30)));
    try {
      child.kill("SIGKILL");
    } catch {
      // It had finished.
    }
    await child.status;
    assert.ok(ground.read(LOG).startsWith(before));
    if (i % 5 === 4) assert.equal((await states(ground, "greet")).P2, "blocked");
  }

  // Git's hook kills the merge while it holds the lock, between the merge commit and the event.
  await ground.sh(`git worktree add -q -b one ../one; git -C ../one commit -q --allow-empty -m one
    printf '#!/bin/sh\\nkill -9 "$(cat ../pid)"\\n' > .git/hooks/post-merge; chmod +x .git/hooks/post-merge`);
  for (const line of ["implement P1", "verify P1 --in ../one", "review P1 approve"]) await spec(ground, line);
  assert.equal(await ground.sh(`sh -c 'echo $$ > ../pid; exec "$0" spec merge P1 one' '${BINARY}' || echo $?`), "137");
  assert.equal((await states(ground, "greet")).P1, "approved");
  await spec(ground, "merge P1 one");
  assert.equal(await ground.sh("git rev-list --count --merges HEAD"), "1");
});

Deno.test("an archive that fails is undone, and one that was killed is finished by the next", async () => {
  await using ground = await playground("repo");
  await accepted(ground);
  ground.write({ [SPEC]: "# Old\r\n\r\n### REQ-1: Greet\r\n\r\nIt MUST greet.\r\n" });
  assert.match(await refused(ground, "archive greet"), /REQ-1 is already used at .claudetto\/spec\/specs\/greet.md:3/);
  ground.write({ [SPEC]: "# Old\r\n", [`${CHANGES}/archive`]: "a file in the way" });
  assert.match(await refused(ground, "archive greet"), /so nothing was changed/);
  await ground.sh(`rm ${CHANGES}/archive`);
  await spec(ground, "archive greet");
  const merged = "# Old\r\n\r\n<!-- from the change greet -->\r\n\r\n### REQ-1: Greet\r\n\r\nIt MUST greet.\r\n";
  assert.equal(ground.read(SPEC), merged);
  const dropEvent = `cd ${CHANGES}; log=$(echo archive/*/events.jsonl); sed '$d' $log > cut; mv cut $log`;
  for (const unfinish of [dropEvent, `${dropEvent}; mv archive/* greet`]) {
    await ground.sh(unfinish);
    await spec(ground, "archive greet");
    assert.deepEqual([ground.read(SPEC), await spec(ground, "list")], [merged, "greet  large  archived  1 canceled\n"]);
  }
});

Deno.test("a damaged log is reported by line and never rewritten, and a torn one goes on", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {} });
  await draft(ground, "sound");
  const good = ground.read(LOG);
  const event = (fields) => `${JSON.stringify({ at: "2026-01-05T10:00:00Z", package: "P1", ...fields })}\n`;
  for (
    const [text, fault] of [
      [
        `${good}<<<<<<< HEAD\n${event({ state: "doing" })}=======\n>>>>>>> b\n`,
        /:6: a merge conflict marker\n.*:8: .*\n.*:9: /,
      ],
      [good.replace('"schema":1', '"schema":2'), /:1: the header is `{"schema":2}`, not {"schema":1}/],
      [good.replace('"draft"}', '"dra'), /:2: not a JSON object/],
      [good + event({ state: "accepted" }), /:6: `accepted` is no state of a package/],
      [good + event({ state: "approved", sha: "--output=x" }), /:6: `sha` is not a commit id/],
      ["", /:1: the header {"schema":1} is missing/],
    ]
  ) {
    ground.write({ [LOG]: text });
    assert.match(await refused(ground, "implement greet/P1"), fault);
  }
  const { code, stdout, stderr } = await ground.run(["spec", "status"]);
  assert.deepEqual([code, stdout.split("\n")[0], stderr.split("\n")[0]], [
    1,
    "sound (large) is draft",
    "Cannot read a damaged log:",
  ]);

  const torn = `${good}{"at":"2026-01-05T10:00:00Z","package":"P1","sta`;
  ground.write({ [LOG]: torn });
  assert.match((await ground.run(["spec", "status", "greet"])).stderr, /events.jsonl:6: this line was cut short/);
  await spec(ground, "implement P1");
  assert.ok(ground.read(LOG).startsWith(torn));
  ground.write({ [LOG]: ground.read(LOG) + event({ state: "done" }) });
  assert.match((await ground.run(["spec", "validate", "greet"])).stdout, /events.jsonl:9: P1 goes from doing to done/);
});

Deno.test("the summary of a long log follows moves, edits and damage", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {} });
  const long = ground.read(LOG) + '{"at":"2026-01-05T10:00:00Z","package":"P1","state":"blocked"}\n'.repeat(1000);
  ground.write({ [LOG]: long });
  const twice = async () => [(await states(ground, "greet")).P1, (await states(ground, "greet")).P1];
  assert.deepEqual(await twice(), ["blocked", "blocked"]);
  assert.equal(ground.world.store.list("spec").length, 1);
  ground.write({ [LOG]: long.replaceAll("blocked", "planned") });
  assert.deepEqual(await twice(), ["planned", "planned"]);
  await spec(ground, "implement P1");
  assert.deepEqual(await twice(), ["doing", "doing"]);
  ground.write({ [LOG]: ground.read(LOG).replace("draft", "drift") });
  assert.match(await refused(ground, "status"), /events.jsonl:2: `drift` is no state/);
});

Deno.test("neither a typed status nor a deleted file finishes a package", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {} });
  ground.write({ [`${DIR}/packages/P1.md`]: packageText("P1").replace("status: planned", "status: done") });
  assert.match(
    (await ground.run(["spec", "validate"])).stdout,
    /P1.md: `status` is `done`, but the log says `planned`/,
  );
  assert.match(await refused(ground, "accept greet"), /P1 \(planned\) is still open/);
  await spec(ground, "validate --fix");
  await ground.sh(`rm ${DIR}/packages/P1.md`);
  assert.match(await refused(ground, "accept greet"), /P1 \(planned\) is still open/);
});

Deno.test("plan names each fault of the packages, and specify each of the requirements", async () => {
  await using ground = await playground("repo");
  await planned(ground, "first", { P1: {} });
  await draft(ground, "greet");
  const file = `${DIR}/requirements/greet.md`;
  const sound = `${ground.read(file)}\n\`\`\`\n### REQ-2: An example\n\`\`\`\n`;
  ground.write({ [file]: `${sound}\n### REQ-1: Taken\nIt MUST.\n\n### R3: Odd\n\n### REQ-2: Twice\nIt is nice.\n` });
  const lines = async (line) => (await refused(ground, line)).replaceAll(`${DIR}/`, "").split("\n").slice(1, -2);
  assert.deepEqual(await lines("specify greet"), [
    "  requirements/greet.md:20: `R3: Odd` is not headed `### REQ-<n>: <name>`",
    `  requirements/greet.md:17: REQ-1 is already used at ${CHANGES}/first/requirements/first.md:9; REQ-3 is free`,
    "  requirements/greet.md:22: REQ-2 is already used at requirements/greet.md:9; REQ-3 is free",
    "  requirements/greet.md:22: REQ-2 has no sentence with MUST or SHOULD",
  ]);
  ground.write({ [file]: sound });
  await spec(ground, "specify greet");
  const satisfies = ["REQ-2"];
  ground.write({
    [`${DIR}/packages/P1.md`]: packageText("P1", { satisfies, deps: ["P2"], owns: ["src", "../up"] }),
    [`${DIR}/packages/P2.md`]: packageText("P2", { deps: ["P1", "P9"], verify: "" }).replace("## Steps", "Steps:"),
    [`${DIR}/packages/P3.md`]: "---\nid: P3\nowns: [a\n---\n",
  });
  assert.deepEqual((await lines("plan greet")).map((line) => line.replace(/(is not YAML).*/, "$1")), [
    "  packages/P1.md: `../up` in `owns` is not a path inside the project",
    "  packages/P2.md: the section `## Steps` is missing or empty",
    "  packages/P2.md: `verify` should be one command",
    "  packages/P2.md: it depends on `P9`, which is no package",
    "  packages/P3.md:4: the front matter is not YAML",
    "  packages: the deps go in a circle: P1 → P2 → P1",
    "  packages/P1.md: `src` overlaps what P2 owns, and both are in wave 1",
    "  packages/P2.md: it satisfies `REQ-1`, which is no requirement of this change",
  ]);
  for (const id of ["../up", "archive", ".git", "a/b"]) {
    assert.match(await refused(ground, `specify ${id}`), /as an id/);
  }
});

Deno.test("files as people save them read as clean ones, and keep their line endings", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {}, P2: { wave: 2, deps: ["P1"] } });
  const board = await spec(ground, "status");
  const typed = packageText("P2", { wave: 2 }).replace("deps: []", "# after the first\nDeps: P1")
    .replace('["REQ-1"]', "req-1").replace("status: planned", "Status: Planned").replace("## Goal", "## GOAL:");
  ground.write({ [`${DIR}/packages/P2.md`]: `\n${typed}`, [LOG]: ground.read(LOG).replaceAll("\n", "\n\n").trim() });
  for (const file of (await ground.sh("find .claudetto -type f")).split("\n")) {
    ground.write({ [file]: `\ufeff${ground.read(file).replaceAll("\n", "\r\n")}` });
  }
  assert.deepEqual([await spec(ground, "status GREET"), await spec(ground, "validate")], [
    board,
    "greet has no faults.\n",
  ]);
  await spec(ground, "implement p1");
  assert.match(ground.read(`${DIR}/packages/P1.md`), /\r\nstatus: doing\r\n---\r\n/);
  assert.equal(await spec(ground, "validate"), "greet has no faults.\n");
});

Deno.test("a change past a limit is refused, and the status line says that the store is unreadable", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {} });
  const line = async () =>
    (await ground.run(["statusline"], { stdin: JSON.stringify({ cwd: ground.project }) })).stdout;
  assert.match(await line(), /greet 0\/1/);
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const write = (count, plan) =>
    ground.write(Object.fromEntries(many(count, (i) => [`${DIR}/packages/Q${i}.md`, packageText(`Q${i}`, plan)])));
  write(1, { deps: many(201, String) });
  assert.match(await refused(ground, "status"), /`deps` holds more than 200 entries/);
  write(6, { owns: many(200, String) });
  assert.match(await refused(ground, "status"), /own more than 1000 paths/);
  write(200);
  assert.match(await refused(ground, "status"), /more than 200 packages/);
  assert.match(await line(), /spec store unreadable/);
});

Deno.test("nothing is read or written through a link", async () => {
  await using ground = await playground("repo");
  await accepted(ground);
  const outside = () => ground.sh("find ../outside -type f -exec cksum {} + | sort");
  await ground.sh(`mkdir ../outside ${CHANGES}/archive .claudetto/spec/specs; touch ${SPEC}`);
  for (
    const path of [".claudetto", DIR, LOG, `${DIR}/packages/P1.md`, `${DIR}/requirements`, SPEC, `${CHANGES}/archive`]
  ) {
    await ground.sh(`mv ${path} ../outside/it; ln -s "$PWD/../outside/it" ${path}`);
    const before = await outside();
    assert.match(await refused(ground, "archive greet"), /it is reached through a symbolic link/, path);
    assert.equal(await outside(), before);
    await ground.sh(`rm ${path}; mv ../outside/it ${path}`);
  }
  await ground.sh(`ln -s "$PWD/../outside/new" ${CHANGES}/fresh`);
  assert.match(await refused(ground, "specify fresh"), /symbolic link/);
  assert.equal(await ground.sh("ls ../outside"), "");
});

Deno.test("a cloned change's command waits for trust, and the guards see it", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {}, P2: { verify: "rm -r drafts" } });
  await spec(ground, "implement P1");
  await ground.sh("git add -A; git commit -qm plan; git clone -q . ../clone");
  const inClone = { cwd: `${ground.home}/clone`, env: { CLAUDE_PROJECT_DIR: undefined } };
  assert.match(
    await refused(ground, "verify P1", inClone),
    /not started in this clone.\nNext: .*claudetto setup --trust/,
  );
  await ground.run(["setup", "--trust"], inClone);
  await spec(ground, "verify P1", inClone);

  ground.write({ "drafts/idea.md": "Saved nowhere else.\n" });
  assert.equal((await ground.bash("claudetto spec verify P1")).answer, null);
  const { decision, reason } = await ground.bash("claudetto spec verify --in . greet/P2");
  assert.equal(decision, "ask");
  assert.match(reason, /^The package's verify command is `rm -r drafts`.*drafts\/idea.md/);
});

Deno.test("a hand-written log's time zones and short commits, and a document with CR line ends, are read", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: {} });
  const verified = { package: "P1", state: "verified", sha: "abc123", verify: { command: "true", exit: 0 } };
  ground.write({
    [LOG]: `${ground.read(LOG)}${JSON.stringify({ at: "2026-01-05T15:30:00+05:30", ...verified })}\n`,
    [`${DIR}/packages/P1.md`]: packageText("P1").replaceAll("\n", "\r"),
  });
  assert.match(await spec(ground, "log"), /^2026-01-05T10:00:00Z +P1 +verified +abc123;/m);
  assert.match(await spec(ground, "status"), /verified +Part P1/);
  await spec(ground, "review P1 reject --finding one two --decision fix-code");
  assert.match(await spec(ground, "log"), /reject; fix-code; one; two\n$/);
});
