import assert from "node:assert/strict";
import { claudeModel } from "./model.ts";

Deno.test("a model is the same under each provider's spelling", () => {
  for (
    const id of [
      "claude-sonnet-4-5",
      "claude-sonnet-4-5[1m]",
      "claude-sonnet-4-5-20250929",
      "claude-sonnet-4-5@20250929",
      "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
      "anthropic/claude-sonnet-4.5",
    ]
  ) assert.equal(claudeModel(id), "claude-sonnet-4-5", id);
  assert.equal(claudeModel("claude-opus-4-0"), claudeModel("claude-opus-4-20250514"));
  assert.deepEqual(["sonnet", "<synthetic>", undefined].map(claudeModel), [null, null, null]);
});
