import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BINARY, playground } from "../../../testing/playground.ts";
import { tailOf } from "./run.ts";

const timeless = (text) => text.replace(/\d+\.\d s/g, "_ s").replace(/Log: .*/g, "Log");
const alive = (ground, file) => ground.sh(`ps -o stat= -p "$(cat ${file})" | grep -v Z || true`);

Deno.test("only failures are shown, a failure stops no other check, and the exit code alone decides", async () => {
  await using ground = await playground("repo");
  const commands = ["echo out; echo err >&2; exit 3", "echo ERROR: FAILED", "false | cat", "touch ../ran"];
  const ran = await ground.run(["checks", "--jobs", "1", ...commands]);
  assert.equal(
    timeless(ran.stdout),
    "FAIL echo out; echo err >&2; exit 3 (exit 3, _ s)\n  out\n  err\n  Log\nFAIL false | cat (exit 1, _ s)\n" +
      "2 of 4 checks failed.\n",
  );
  assert.deepEqual([ran.code, ran.stderr, ground.read("../ran")], [1, "", ""]);
  assert.deepEqual(await ground.run(["checks", "echo fine"]), { code: 0, stdout: "1 check passed.\n", stderr: "" });
});

Deno.test("checks run at once", async () => {
  await using ground = await playground();
  const meet = (own, other) => `touch ${own}; until [ -e ${other} ]; do sleep 0.02; done`;
  assert.equal((await ground.run(["checks", "--timeout", "20", meet("a", "b"), meet("b", "a")])).code, 0);
});

Deno.test("tails are bounded, and a private, redacted log has the rest", async () => {
  await using ground = await playground();
  const noisy = `echo API_TOKEN=abc123xyz; seq 100; printf '\\033[31mred\\033[0m\\n1%%\\r99%%\\n%0300d\\n' 0; exit 1`;
  const { checks } = JSON.parse((await ground.run(["checks", "--json", noisy, "seq 100"])).stdout);
  assert.deepEqual(checks.map(({ code, tail }) => [code, tail.length]), [[1, 40], [0, 10]]);
  assert.deepEqual(checks[0].tail.slice(-4), ["100", "red", "99%", `${"0".repeat(199)}…`]);
  assert.match(ground.read(checks[0].log), /\nAPI_TOKEN=REDACTED\n1\n2\n/);
  assert.equal(Deno.statSync(checks[0].log).mode & 0o777, 0o600);
  assert.match((await ground.run(["checks", "-v", "echo fine"])).stdout, /^PASS echo fine \(exit 0.*\n {2}fine\n/);
});

Deno.test("a flood of output keeps its end", async () => {
  await using ground = await playground();
  const { checks: [flood] } = JSON.parse((await ground.run(["checks", "--json", "seq 2000000"])).stdout);
  assert.equal(flood.tail.at(-1), "2000000");
  assert.match(ground.read(flood.log), /^\$ seq 2000000\n\[\d+ bytes were dropped here\]\n/);
  assert.ok(Deno.statSync(flood.log).size < 9_000_000);
});

Deno.test("a timeout kills the whole group, even what ignores the first signal", async () => {
  await using ground = await playground();
  const ran = await ground.run(["checks", "--timeout", "1", "trap '' TERM; sleep 100 & echo $! >pid; wait"]);
  assert.match(ran.stdout, /\(timed out after /);
  assert.deepEqual([ran.code, await alive(ground, "pid")], [1, ""]);
});

Deno.test("nothing outlives its check, or a claudetto that is killed", async () => {
  await using ground = await playground();
  assert.equal((await ground.run(["checks", "sleep 100 & echo $! >left"])).code, 0);
  assert.equal(await alive(ground, "left"), "");
  await ground.sh(`${BINARY} checks 'echo $$ >pid; sleep 100' & until [ -s pid ]; do sleep 0.02; done; kill -9 $!
    while ps -o stat= -p $(cat pid) | grep -qv Z; do sleep 0.02; done`);
});

Deno.test("a project's checks wait for trust, and the user's own run at the top of the work tree", async () => {
  await using ground = await playground("repo");
  assert.match((await ground.run(["checks"])).stderr, /^Cannot run checks: there are none/);
  ground.write({ "~/.claude/claudetto.jsonc": { checks: { commands: ["test -e package.json"] } } });
  const own = JSON.parse((await ground.run(["checks", "--json"], { cwd: `${ground.project}/src` })).stdout);
  assert.deepEqual([own.passed, own.recorded, own.tree], [true, true, await ground.sh("git rev-parse HEAD^{tree}")]);

  ground.write({ ".claude/claudetto.jsonc": { checks: { commands: ["touch ran"] } } });
  const refused = await ground.run(["checks"]);
  assert.match(refused.stderr, /`touch ran`.*not trusted yet.*`claudetto setup --trust`/);
  assert.deepEqual([refused.code, await ground.sh("ls")], [1, "README.md\npackage.json\nsrc"]);
});

Deno.test("a check that changes the tree is named", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/.claude/claudetto.jsonc": { checks: { commands: ["date +%N >coverage.xml"] } } });
  assert.match((await ground.run(["checks"])).stderr, /^coverage\.xml changed while the checks ran/);
});

Deno.test("a bad flag is a usage error", async () => {
  await using ground = await playground();
  for (const flags of [["--jobs", "0"], ["--timeout", "soon"]]) {
    const ran = await ground.run(["checks", ...flags, "true"]);
    assert.deepEqual([ran.code, ran.stderr.startsWith(`Cannot use ${flags.join(" ")}`)], [1, true]);
  }
});

Deno.test("a tail of any output is short and drives no terminal", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.string({ unit: "binary-ascii", maxLength: 300, size: "max" }), { maxLength: 20 }),
      (lines) => {
        const tail = tailOf(lines.join("\n"), 10);
        return tail.length <= 10 && tail.every((line) => line.length <= 200 && !/(?!\t)\p{Cc}/u.test(line));
      },
    ),
    { seed: 4 },
  );
});
