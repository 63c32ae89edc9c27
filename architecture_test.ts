import assert from "node:assert/strict";
import { dirname, relative, resolve } from "pathe";
import { rulesOf } from "./hooks/kernel/slice.ts";
import { SLICES } from "./hooks/slices/list.ts";
import { outputOf, ROOT } from "./scripts/repo.ts";

const graph = JSON.parse(await outputOf(Deno.execPath(), ["info", "--json", "mod.ts"]));
const pathOf = (url) => url?.startsWith("file:") ? relative(ROOT, decodeURIComponent(new URL(url).pathname)) : url;
const modules = graph.modules.filter(({ specifier }) => /^file:.*\.ts$/.test(specifier)).map((module) => ({
  path: pathOf(module.specifier),
  imports: (module.dependencies ?? []).map(({ code, type, isDynamic }) => ({
    path: pathOf((code ?? type).specifier),
    eager: Boolean(code) && !isDynamic,
    typeOnly: !code,
  })),
}));
const edges = modules.flatMap(({ path, imports }) => imports.map((to) => ({ from: path, to: to.path, ...to })));
const sliceOf = (path) => /^hooks\/slices\/([^/]+)\//.exec(path)?.[1];
const shown = (list) => list.map(({ from, to }) => `${from} → ${to}`);

/** The modules that `roots` load, by the imports that `follows` picks. */
function reach(roots, follows) {
  const seen = new Set(roots);
  for (const path of seen) for (const edge of edges) if (edge.from === path && follows(edge)) seen.add(edge.to);
  return [...seen];
}

Deno.test("imports point one way", () => {
  const rank = (path) =>
    ["hooks/kernel/", "hooks/", "lab/", "cli/", "mod.ts", "scripts/", "testing/"].findIndex((at) =>
      path.startsWith(at)
    );
  assert.deepEqual(shown(edges.filter(({ from, to }) => rank(to) > rank(from))), []);
});

Deno.test("a slice imports only another's api.ts, with no cycles", () => {
  const across = edges.filter(({ from, to }) => sliceOf(from) && sliceOf(to) && sliceOf(from) !== sliceOf(to));
  assert.deepEqual(shown(across.filter(({ to }) => to !== resolve("/", dirname(to), "api.ts").slice(1))), []);
  for (const start of new Set(across.map(({ from }) => sliceOf(from)))) {
    const next = (slice) => across.filter(({ from }) => sliceOf(from) === slice).map(({ to }) => sliceOf(to));
    const seen = new Set(next(start));
    for (const slice of seen) next(slice).forEach((other) => seen.add(other));
    assert.ok(!seen.has(start), `${start} imports itself through ${[...seen]}`);
  }
});

Deno.test("only adapters touch the outside", () => {
  const touching = modules.filter(({ path }) => /^hooks\/(kernel|slices)\//.test(path)).filter(({ path }) => {
    const code = Deno.readTextFileSync(`${ROOT}/${path}`).replace(/^\s*(\/\/|\/?\*).*$/gm, "");
    return /(?<![\w.\\|(`"'])(Deno\.\w+[.(]|fetch\(|Date\.now\(|new Date\(\))/.test(code);
  });
  assert.deepEqual(touching.map(({ path }) => path), []);
});

Deno.test("a hook starts with no library but the one for paths", () => {
  const loaded = reach(["mod.ts"], ({ eager }) => eager);
  assert.deepEqual(loaded.filter((path) => /^(npm|node):/.test(path) && !path.includes("pathe")), []);
});

Deno.test("the names of slices, commands and rules are distinct", async () => {
  const rules = (await rulesOf(SLICES)).map(({ rule }) => rule.id);
  for (const id of rules) assert.match(id, /^[a-z-]+\/[a-z-]+$/);
  for (
    const names of [
      rules,
      SLICES.map(({ name }) => name),
      SLICES.flatMap(({ commands = [] }) => commands.map(({ name }) => name)),
    ]
  ) {
    assert.deepEqual(names.filter((name, i) => names.indexOf(name) !== i), []);
  }
});

Deno.test("every property test is awaited, or its failure would go unseen", async () => {
  const tests = (await outputOf("git", ["ls-files", "*_test.ts"])).trim().split("\n");
  assert.deepEqual(tests.filter((path) => /^\s*fc\.assert/m.test(Deno.readTextFileSync(`${ROOT}/${path}`))), []);
});
