import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";

Deno.test("real git takes the rewritten command, and a line from the settings stays text", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { trim: "on" } } });
  const commit = async (command) => {
    const { answer } = await ground.bash(command, { model: "claude-sonnet-5-5" });
    await ground.sh(answer.hookSpecificOutput.updatedInput.command);
    return ground.sh("git log -1 --format=%B");
  };
  assert.equal(
    await commit("git commit --allow-empty -F - <<'EOF'\nFix\n\nRefs: 7\nEOF"),
    "Fix\n\nRefs: 7\nCo-Authored-By: Claude Sonnet 5.5 <noreply@anthropic.com>",
  );
  ground.write({ ".claude/settings.json": { attribution: { commit: "By '$(touch ran)' `touch ran`" } } });
  assert.equal(await commit('git commit --allow-empty -m "Fix"'), "Fix\n\nBy '$(touch ran)' `touch ran`");
  assert.equal(ground.world.files.stat(`${ground.project}/ran`), null);
});
