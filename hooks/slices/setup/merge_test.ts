import assert from "node:assert/strict";
import * as fc from "fast-check";
import { on } from "../../kernel/slice.ts";
import { entriesIn } from "./entries.ts";
import { claudettoCall, isOurs, oursIn, unregistered } from "./installed.ts";
import { respell, same } from "./json_text.ts";
import { merge, unmerge } from "./merge.ts";
import { hooksFor, registrationsOf } from "./registrations.ts";
import { shellWord, snippet } from "./snippet.ts";

const SEEDED = { seed: 6, numRuns: 300 };
const run = () => {};
const HANDLERS = [
  on("PreToolUse", { match: ["Write", "Bash"], phase: "check", run }),
  on("PreToolUse", { match: ["Read"], phase: "observe", deadlineMs: 60_000, run }),
  on("PreToolUse", { phase: "observe", passenger: true, run }),
  on("PostToolUse", { match: ["Edit"], phase: "observe", background: true, run }),
  on("UserPromptExpansion", { match: ["a.b:c"], phase: "check", run }),
  on("SessionStart", { phase: "observe", run }),
  on("Mod", { phase: "answer", run }),
];
const HOOKS = hooksFor(registrationsOf(HANDLERS), { binary: "/b/claudetto", via: "user" });
const OURS = entriesIn({
  env: { A: "1" },
  permissions: { deny: ["x", "y"] },
  statusLine: { type: "command", command: "/b/claudetto statusline" },
  hooks: HOOKS,
});

const key = fc.oneof(
  fc.constantFrom("a", "b", "env", "A", "permissions", "deny", "statusLine", "__proto__"),
  fc.string(),
);
const { value, object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: "medium" },
    fc.constantFrom("x", "1", 1, null, true, 'é"\n,'),
    tie("list"),
    tie("object"),
  ),
  list: fc.array(tie("value"), { maxLength: 3 }),
  object: fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
}));
const style = fc.tuple(
  fc.constantFrom("", "  ", "    ", "\t"),
  fc.constantFrom("\n", "\r\n"),
  fc.constantFrom("", "\ufeff"),
);
const spelt = (value, [step, eol, mark]) => mark + `${JSON.stringify(value, null, step)}\n`.replaceAll("\n", eol);

Deno.test("each event gets one hook, for the tools that its handlers name", () => {
  const hook = (
    args,
    rest,
  ) => [{ type: "command", command: "/b/claudetto", args: [...args, "--via", "user"], ...rest }];
  assert.deepEqual(HOOKS, {
    SessionStart: [{ hooks: hook(["session-start"], { timeout: 30 }) }],
    UserPromptExpansion: [{ matcher: "^(a\\.b:c)$", hooks: hook(["user-prompt-expansion"], { timeout: 30 }) }],
    PreToolUse: [{ matcher: "Bash|Read|Write", hooks: hook(["pre-tool-use"], { timeout: 82, onFailure: "block" }) }],
    PostToolUse: [{ matcher: "Edit", hooks: hook(["post-tool-use", "--background"], { timeout: 30, async: true }) }],
  });
  const more = [
    on("PreToolUse", { match: ["WebFetch"], phase: "check", run }),
    on("PostToolUse", { phase: "observe", run }),
  ];
  assert.deepEqual(unregistered(registrationsOf(HANDLERS), oursIn({ hooks: HOOKS })), []);
  assert.deepEqual(unregistered(registrationsOf([...HANDLERS, ...more]), oursIn({ hooks: HOOKS })), [
    "PreToolUse (WebFetch)",
    "PostToolUse",
  ]);
});

Deno.test("a hook is ours only when all it does is hand over its event", async () => {
  const ours = ["claudetto stop", '"/a b/claudetto" pre-tool-use', "C:/x/claudetto.exe stop", "~/claudetto-linux stop"];
  const theirs = ["claudetto checks", "claudetto stop && say done", "claudetto stop\nsay done", "echo claudetto stop"];
  assert.deepEqual([...ours, ...theirs].filter((command) => isOurs({ command })), ours);
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (folder) => {
      const path = `/${folder}/claudetto`;
      assert.deepEqual(claudettoCall({ command: `${shellWord(path)} statusline` }), [path, "statusline"]);
    }),
    SEEDED,
  );
});

Deno.test("a respelt text holds the new value, in the old line endings", async () => {
  await fc.assert(
    fc.property(object, object, value, style, (before, other, item, style) => {
      const text = spelt(before, style);
      assert.equal(respell(text, before), text);
      const after = { ...before, ...other, b: [item, ...Array.isArray(before.b) ? before.b.slice(1) : []] };
      const changed = respell(text, after);
      assert.ok(same(JSON.parse(changed.slice(style[2].length)), after));
      assert.doesNotMatch(changed, style[1] === "\n" ? /\r/ : /(?<!\r)\n/);
    }),
    SEEDED,
  );
});

Deno.test("what stays is left as it was typed", () => {
  const text = '{\n\t"n": 1.0, "big" : 12345678901234567890,\n\n\t"list": [ "\\u00e9",2 ],\n\t"a": 1,\n\t"a": 2\n}';
  const value = JSON.parse(text);
  assert.equal(
    respell(text, { ...value, list: ["é", 2, 3], a: 3, z: { y: [1] } }),
    '{\n\t"n": 1.0, "big" : 12345678901234567890,\n\n\t"list": [ "\\u00e9",2, 3 ],\n\t"a": 1,\n\t"a": 3,\n\t"z": {\n\t\t"y": [1]\n\t}\n}',
  );
});

Deno.test("a merge changes nothing the second time, and taking it out gives the user's settings back", async () => {
  await fc.assert(
    fc.property(object, style, (settings, style) => {
      const first = merge(settings, OURS);
      assert.deepEqual(merge(first.settings, OURS, first), first);
      assert.ok(same(unmerge(first.settings, first), settings));
      const text = spelt(settings, style);
      if (style[0] && Object.keys(settings).length > 0) {
        assert.equal(respell(respell(text, first.settings), unmerge(first.settings, first)), text);
      }
    }),
    SEEDED,
  );
});

Deno.test("the user's hooks, values and later rules stay", () => {
  const mine = { type: "command", command: "say done" };
  const user = {
    env: { A: "2" },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "claudetto stop" }, mine] }] },
  };
  const merged = merge(user, [...OURS, ...entriesIn({ autoMode: { soft_deny: ["$defaults", "ours"] } })]);
  assert.deepEqual(merged.kept, ["env.A"]);
  merged.settings.autoMode.soft_deny.push("mine");
  assert.deepEqual(unmerge(merged.settings, merged), {
    env: { A: "2" },
    hooks: { Stop: [{ hooks: [mine] }] },
    autoMode: { soft_deny: ["$defaults", "mine"] },
  });
  const strict = merge(
    { autoMode: { soft_deny: ["mine"] } },
    entriesIn({ autoMode: { soft_deny: ["$defaults", "ours"] } }),
  );
  assert.deepEqual(strict.settings.autoMode.soft_deny, ["mine", "ours"]);
});

Deno.test("a slice's hook of another kind goes again, though its keys have been reordered", () => {
  const merged = merge({}, [
    ...OURS,
    ...entriesIn({ hooks: { SessionStart: [{ hooks: [{ type: "prompt", prompt: "?" }] }] } }),
  ]);
  assert.equal(merged.settings.hooks.SessionStart.length, 2);
  merged.settings.hooks.SessionStart[1] = { hooks: [{ prompt: "?", type: "prompt" }] };
  assert.deepEqual(merge(merged.settings, OURS, merged).settings.hooks, HOOKS);
  assert.deepEqual(unmerge(merged.settings, merged), {});
});

Deno.test("two values for one key is an error, and so is pinning the agents", async () => {
  const of = (...values) =>
    snippet(
      {
        config: { isOn: () => true },
        slices: values.map((value, i) => ({ name: `s${i}`, settings: () => Promise.resolve(value) })),
      },
      "user",
      "/it's/claudetto",
    );
  assert.deepEqual(await of({ a: [1], b: "{{BINARY}} x" }, { a: [1, 2] }), [
    { path: ["a"], value: 1, item: true },
    { path: ["a"], value: 2, item: true },
    { path: ["b"], value: "'/it'\\''s/claudetto' x" },
  ]);
  await assert.rejects(of({ env: { A: "1" } }, { env: { A: "2" } }), /env\.A: s0 and s1 want different values/);
  await assert.rejects(of({ env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } }), /would override the agents/);
});
