import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { read } from "../../kernel/shell/testing.ts";
import { impliedBy, namedBy } from "./reach.ts";

const FAKE_GH = `#!/bin/sh
echo "$2" >> "$HOME/gh.log"
[ -e "$HOME/offline" ] && { echo "error connecting to api.github.com" >&2; exit 1; }
case "$2" in
  user) echo Dev ;;
  user/orgs) printf 'acme\\nother-org\\n' ;;
  repos/them/strict/contents/AI_POLICY.md) printf 'No AI pull requests.\\n%03000d' 0 ;;
  repos/*/lax/*) echo "gh: Not Found (HTTP 404)" >&2; exit 1 ;;
  */AGENTS.md) echo "Run the tests." ;;
  *) echo "gh: Not Found (HTTP 404)" >&2; exit 1 ;;
esac
`;

Deno.test("with a stand-in for gh, a foreign policy is quoted once, and a failure is tried again", async () => {
  await using ground = await playground("repo");
  ground.write({
    "~/bin/gh": FAKE_GH,
    "~/offline": "",
    "~/.claude/claudetto.jsonc": { slices: { "ai-policy": "on" } },
  });
  await ground.sh(
    "chmod +x ~/bin/gh; git remote add origin git@github.com:dev/fork.git; git remote add upstream https://github.com/them/base",
  );
  const env = { PATH: `${ground.home}/bin:${ground.env.PATH}` };
  const call = (tool_name, tool_input) => ground.hook("PreToolUse", { tool_name, tool_input }, { env });
  const bash = (command) => call("Bash", { command });

  assert.equal((await bash("gh issue list -R them/strict")).answer, null);
  await ground.sh("rm ~/offline ~/gh.log");
  const { decision, reason } = await bash("gh issue list -R them/strict");
  assert.equal(decision, "ask");
  assert.match(reason, /AI_POLICY\.md:\n> No AI pull requests\.\n> 0{1978}…\n\nAGENTS\.md:\n> Run the tests\./);
  for (
    const command of [
      "gh pr list -R Them/Strict",
      "gh repo view acme/app",
      "git fetch",
      "gh repo view them/lax",
      "gh repo view them/lax",
    ]
  ) {
    assert.equal((await bash(command)).answer, null, command);
  }
  // The user and their organisations once, and three files for each of the two foreign repositories.
  assert.equal(ground.read("~/gh.log").trim().split("\n").length, 8);
  assert.match((await bash("gh pr create --fill")).reason, /^them\/base is not yours/);
  assert.equal((await call("WebFetch", { url: "https://github.com/them/site/issues/1" })).decision, "ask");
});

Deno.test("a call reaches the repository that it names, or else its remote", async () => {
  const table = {
    "a/b": [
      "gh pr view 1 --repo=A/B",
      "gh repo clone a/b dir",
      "gh api /repos/a/b/pulls -f x=1",
      "GH_REPO=a/b gh pr list",
      "gh pr view https://github.com/a/b/pull/1",
      "git clone git@github.com:a/b.git",
      "curl -sL https://raw.githubusercontent.com/a/b/main/x",
    ],
    "me/fork": ["git push", "git push -u origin main"],
    "up/stream": [
      "gh pr checkout feature/login",
      "git fetch upstream",
      "gh pr comment 1 --body https://github.com/a/b",
    ],
    "": [
      "git commit -m https://github.com/a/b",
      "git status",
      "gh auth status",
      "gh repo create a/b",
      "curl https://github.com.example.com/a/b",
      "curl https://github.com/orgs/a",
      "gh api repos/a/../user",
      "git push constructor",
    ],
  };
  for (const [wanted, commands] of Object.entries(table)) {
    for (const command of commands) {
      const [call] = read(command).calls;
      const named = namedBy(call);
      const reached = named.length > 0
        ? named
        : await impliedBy(call, () => Promise.resolve({ origin: "me/fork", upstream: "up/stream" }));
      assert.equal([...new Set(reached)].join(), wanted, command);
    }
  }
});
