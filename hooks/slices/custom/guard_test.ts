import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { assertRules, edit, write } from "../../../testing/verdicts.ts";
import { fits } from "./patterns.ts";

const message = "Do it another way.";

Deno.test("a rule matches on program, arguments and paths", async () => {
  await using ground = await playground("repo");
  const rules = [
    { name: "prod", message, program: "kubectl apply|delete", args: "--context=prod*", unless: ["--dry-run"] },
    { name: "No Force", message, program: ["git push", "hg push"], args: ["-f|--force", "origin"] },
    { name: "generated", message, paths: ["src/gen", "**/*.pb.go"] },
    { name: "customers", message, paths: "~/customers", access: "any" },
    { name: "live-db", message, program: "sqlite3", paths: "data/*.db" },
  ];
  ground.write({ "~/.claude/claudetto.jsonc": { custom: { rules } }, "src/gen/a.ts": "a", "~/customers/a.csv": "a" });
  await ground.sh("ln -s src/gen shortcut; git worktree add -q ../tree");
  await assertRules("custom", ground, {
    "custom/prod": [
      "kubectl --context prod-eu apply -f a.yml",
      "sudo /usr/bin/kubectl delete pod a --context=prod",
      "ssh bastion 'kubectl -n web delete pod a --context prod'",
    ],
    "custom/no-force": ["git -C src push -uf origin main", "true && git push origin --force"],
    "custom/generated": [
      edit("src/gen/a.ts", "a", "b"),
      write("shortcut/b.ts", ""),
      write("a.pb.go", ""),
      write("api/v1/a.pb.go", ""),
      write("../tree/src/gen/a.ts", ""),
      ["NotebookEdit", { notebook_path: "src/gen/a.ipynb" }],
      "cd src && sed -i s/a/b/ g*/a.ts",
      "cp README.md src/gen",
      "rm -r src",
    ],
    "custom/customers": [
      ["Read", { file_path: `${ground.home}/customers/a.csv` }],
      ["Grep", { pattern: "a", path: `${ground.home}/customers` }],
      "wc -l < ~/customers/a.csv",
      "cat ~/cust*/a.csv",
    ],
    "custom/live-db": ["cd data && sqlite3 app.db .tables"],
    pass: [
      "kubectl --context staging apply -f a.yml",
      "kubectl --context prod apply -f a.yml --dry-run=server",
      "kubectl --context=prod get apply",
      "git push --force-with-lease origin",
      "git stash push -f origin",
      "echo 'git push -f origin' ~/customers",
      "cat src/gen/a.ts > copy.ts",
      "cp README.md src",
      ["Read", { file_path: "src/gen/a.ts" }],
      write("src/generic.ts", ""),
      "sqlite3 test.db",
      "ls data/app.db",
    ],
  });
});

Deno.test("a cloned project can add a rule, but needs trust to switch off the user's", async () => {
  await using ground = await playground("repo");
  ground.write({
    "~/.claude/claudetto.jsonc": { custom: { rules: [{ name: "mine", message, program: "make", outcome: "deny" }] } },
    ".claude/claudetto.jsonc": {
      rules: { "custom/mine": "off" },
      custom: { rules: [{ name: "ours", message: "Use \x1b[2Jpnpm.", program: "yarn" }, { name: "idle", message }] },
    },
  });
  assert.equal((await ground.bash("make")).decision, "deny");
  assert.equal(
    (await ground.bash("yarn")).reason,
    "`yarn` meets a rule in the config. Use \ufffd[2Jpnpm. (claudetto custom/ours)",
  );
  const { notice } = await ground.hook("SessionStart", { source: "startup" });
  assert.match(notice, /setup --trust.*rules\.custom\/mine/);
  assert.match(notice, /custom\/idle has neither "program" nor "paths"/);
  assert.match((await ground.run(["explain", "custom/mine"])).stdout, /Finds +A call of `make`\./);
});

Deno.test("a pattern fits what the same regular expression does", async () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  await fc.assert(
    fc.property(text("a", "b", "*"), text("a", "b"), (pattern, word) => {
      assert.equal(fits(pattern, word), new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(word));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
