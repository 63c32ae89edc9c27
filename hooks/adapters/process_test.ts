import assert from "node:assert/strict";
import { processHost } from "./host.ts";
import { runProgram, TimeoutError } from "./process.ts";

const sh = (script: string, timeoutMs: number, stdin?: string) =>
  runProgram(processHost, "sh", ["-c", script], { cwd: "/", timeoutMs, stdin });

Deno.test("a program that leaves a daemon on its pipes has still answered", async () => {
  const { code, stdout } = (await sh("sleep 20 & echo $!; exit 3", 10_000))!;
  Deno.kill(Number(stdout));
  assert.equal(code, 3);
});

Deno.test("a long input and output pass whole, under a limit that no timer can hold", async () => {
  const text = "é€".repeat(500_000);
  assert.ok((await sh("cat", Infinity, text))!.stdout === text);
});

Deno.test("a late program is a TimeoutError", async () => {
  await assert.rejects(sh("sleep 20", 50), TimeoutError);
});
