import assert from "node:assert/strict";
import { colorsFor } from "../hooks/kernel/colors.ts";
import { isBuildable, playLive } from "../scripts/live_case.ts";
import { builtinCases } from "./builtin.ts";
import { parseCase } from "./case.ts";
import { judgeStep, replayCase } from "./replay.ts";
import { failureText } from "./report.ts";

const live = async (labCase) => (await playLive(labCase)).map((played, i) => judgeStep(labCase.steps[i], played));

for (const file of await builtinCases()) {
  Deno.test(`${file.id} holds on its facts and in a real project`, async () => {
    for (const play of isBuildable(parseCase(file.text)) ? [undefined, live] : [undefined]) {
      const result = await replayCase(file, play);
      assert.ok(result.passed, `${play ? "Live" : "Replayed"}: ${failureText(result, colorsFor(false))}`);
    }
  });
}
