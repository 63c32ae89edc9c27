import assert from "node:assert/strict";
import * as fc from "fast-check";
import { literal } from "../../kernel/shell/arguments.ts";
import { ShellCall } from "../../kernel/shell/call.ts";
import { read } from "../../kernel/shell/testing.ts";
import { actionOf } from "./actions.ts";
import { CATEGORIES } from "./categories.ts";

Deno.test("everyday commands wake no category", () => {
  const hook = { event: {}, config: { level: () => "off" } };
  const commands = `git status; git diff --stat; git log -5; git add -A; git commit -m 'Delete the old drop zone'
    git push -u origin main; git pull --rebase; git checkout -b fix; git switch main; git stash; git stash pop; git branch -a
    npm test; npm run build; npm install; pnpm lint; cargo test; go test ./...; make; pytest -x; python3 a.py; node a.js
    cat README.md; grep -rn 'process.env.KEY' src; rg delete; find . -name '*.ts'; sed -n 1,9p a; chmod +x a.sh; kill 42
    docker ps; docker compose up -d; kubectl get pods; aws s3 ls; terraform plan; gh pr view 1; gh release list; git branch -d a; ls .github/*.yml
    psql -c 'SELECT 1'; curl -s localhost:3000 | jq .; sudo apt-get install jq`;
  for (const call of read(commands).calls) {
    const woken = CATEGORIES.filter(({ when, wakes }) => when?.([call], hook) !== false && wakes(call));
    assert.deepEqual(woken.map(({ load }) => String(load)), [], call.program);
  }
});

Deno.test("whatever a table of actions matches wakes its category", async () => {
  const asleep = new Set();
  for (const { load, wakes } of CATEGORIES) {
    const tables = Object.entries(await load()).filter(([name]) => name !== "RULES" && /^[A-Z]+$/.test(name));
    for (const action of tables.flatMap(([, table]) => table)) {
      const [programs, says, , conditions = {}] = action;
      // The generator knows no lookahead and no word boundary, and what it then makes in vain is skipped below.
      const plain = ({ source }) =>
        new RegExp(`^(${source.replace(/\(\?!([^()]|\([^()]*\))*\)|\\b|(?<!\[)\^|(?<!\\)\$/g, "")})$`);
      const words = (pattern) =>
        pattern && pattern.source !== ".*" ? fc.stringMatching(plain(pattern)) : fc.constant("");
      const one = (names = "") => fc.constantFrom(...names.split(" "));
      const lines = fc.tuple(one(programs), words(says), one(conditions.with), words(conditions.needs));
      for (const [program, ...parts] of await fc.sample(lines, { seed: 1, numRuns: 40 })) {
        const call = new ShellCall(literal(program), parts.join(" ").split(" ").filter(Boolean).map(literal), "/app");
        if (actionOf([action], call) && !wakes(call)) asleep.add(`${program} ${parts.join(" ")}`);
      }
    }
  }
  assert.deepEqual([...asleep], []);
});
