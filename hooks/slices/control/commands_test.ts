import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { durationMs } from "./duration.ts";

Deno.test("a pause holds for its project, shows, and can be ended", async () => {
  await using ground = await playground("repo");
  ground.write({ "notes.txt": "Kept nowhere else.", "~/other/a": "" });
  const said = async (...args) => (await ground.run(["pause", ...args], { cwd: `${ground.project}/src` })).stdout;
  assert.equal(await said(), `The guards in ${ground.project} are on.\n`);
  assert.match(await said("1h", "30m"), /are paused for 90 minutes/);

  const during = await ground.bash("rm notes.txt");
  assert.deepEqual([during.decision, /paused for 90 more minutes, so files\/delete/.test(during.notice)], [
    undefined,
    true,
  ]);
  assert.match((await ground.hook("UserPromptSubmit", { prompt: "Go on." })).notice, /guards are paused for 90 more/);
  const elsewhere = await ground.run(["pause", "--json"], { env: { CLAUDE_PROJECT_DIR: `${ground.home}/other` } });
  assert.equal(JSON.parse(elsewhere.stdout).paused, false);

  for (const [typed, cause] of [["30", /such as 30m/], ["25h", /the most is 24h/], ["soon", /such as 30m/]]) {
    const { code, stderr } = await ground.run(["pause", typed]);
    assert.deepEqual([code, cause.test(stderr)], [1, true], typed);
  }
  assert.match(await said("OFF"), /are on\./);
  assert.equal((await ground.bash("rm notes.txt")).decision, "ask");
});

Deno.test("a duration is the sum of its parts", async () => {
  await fc.assert(
    fc.property(fc.nat(99), fc.nat(99), fc.nat(99), fc.constantFrom("", " "), (h, m, s, gap) => {
      assert.equal(durationMs([`${h}H`, `${m}${gap}min`, `${s}s`].join(gap)), ((h * 60 + m) * 60 + s) * 1000);
    }),
    { seed: 1 },
  );
  assert.deepEqual(["1.5h", "", "5", "5ms", "-5m", "5m!"].map(durationMs), [5_400_000, null, null, null, null, null]);
});

Deno.test("explain shows the reading and the hook's own verdict, and changes nothing", async () => {
  await using ground = await playground("repo");
  ground.write({ "src/notes.txt": "Kept nowhere else." });
  const command = 'cd src && timeout 5 rm notes.txt; echo "$WHO" > new.txt';
  const files = await ground.sh("find ~ | sort");
  const { stdout, code } = await ground.run(["explain", command]);
  const explained = JSON.parse((await ground.run(["explain", "--json", "-"], { stdin: command })).stdout);
  assert.equal(await ground.sh("find ~ | sort"), files);
  assert.equal(code, 0);
  assert.match(stdout, /2\. rm notes\.txt\n +in src\n +under timeout\n +deletes src\/notes\.txt\n +3\. echo ‹\$WHO›/);
  assert.match(stdout, /ask +files\/delete\n.*notes\.txt[^]*pass +files\/overwrite[^]*Verdict: ask\./);
  assert.equal(`${explained.rules[0].messages[0]} (claudetto files/delete)`, (await ground.bash(command)).reason);

  assert.match((await ground.run(["explain", "ls"])).stdout, /None has to look at it[^]*Verdict: pass/);
  assert.match((await ground.run(["explain", "echo 'a"])).stdout, /Not read: [^]*Verdict: ask/);
  assert.match(
    (await ground.run(["explain", "npm i left-padder-ultra"])).stdout,
    /unchecked +repostate\/unknown-package/,
  );
  assert.ok(!(await ground.run(["explain", "echo \x1b[2J"])).stdout.includes("\x1b"));
  await ground.run(["pause", "5m"]);
  assert.match((await ground.run(["explain", command])).stdout, /ask +files\/delete[^]*Verdict: pass.*paused/);
});

Deno.test("explain shows a rule with its level here, and suggests one for a slip", async () => {
  await using ground = await playground();
  ground.write({ "~/.claude/claudetto.jsonc": { rules: { "protect/skip": "deny" } }, "bin/run": "ls\n" });
  assert.match(
    (await ground.run(["explain", "Protect/Skip"])).stdout,
    /^protect\/skip \(slice protect\)[^]*Level +deny \(default: ask\)/,
  );
  assert.match(
    (await ground.run(["explain", "print-only/use-read"])).stdout,
    /Turn on +"slices": { "print-only": "on" }/,
  );
  const listed = JSON.parse((await ground.run(["explain", "reads/", "--json"])).stdout);
  assert.deepEqual(listed.map(({ id }) => id), ["reads/look-again", "reads/rejected-call", "reads/second-read"]);
  const slip = await ground.run(["explain", "protect/skips"]);
  assert.deepEqual([slip.code, /Did you mean `protect\/skip`/.test(slip.stderr)], [1, true]);
  assert.match((await ground.run(["explain", "bin/run"])).stdout, /^Read as/);
});
