import assert from "node:assert/strict";
import { npmTool } from "../../../scripts/tools.ts";
import { playground } from "../../../testing/playground.ts";
import { startRegistry } from "../../../testing/registry.ts";
import { hostWith } from "../host.ts";
import { runProgram } from "../process.ts";
import { knownNames } from "./known.ts";
import { lookUp } from "./registry.ts";
import { routingOver } from "./route.ts";

function look(ground, names, { trusted = false, deadlineMs = 20_000, variables = {}, ...install } = {}) {
  const whole = { manager: "npm", dir: ground.project, global: false, flags: {}, env: {}, ...install };
  return lookUp(hostWith({ ...ground.env, ...variables }), whole, names, trusted, deadlineMs);
}

Deno.test("the request goes where real npm and pnpm send theirs, with the same credentials", async () => {
  await using ground = await playground("repo");
  await using registry = startRegistry();
  const { url, prefix, requests } = registry;
  const programs = { npm: "npm", pnpm: `${await npmTool("pnpm@10.18.3")}/node_modules/.bin/pnpm` };
  const user = `registry=${url}user\n${prefix}:_authToken=outer\n${prefix}deep/:_authToken=\${INNER}\n`;
  for (
    const [project, name, flags, variables, wanted] of [
      ["", "a", {}, {}, "/user/a Bearer outer"],
      [`\ufeff; ours\r\nregistry = "${url}deep/er/"\r\n`, "a", {}, {}, "/deep/er/a Bearer inner"],
      [`registry=${url}project`, "a", {}, { NPM_CONFIG_REGISTRY: `${url}env` }, "/env/a Bearer outer"],
      ["", "a", { registry: `${url}flag` }, { npm_config_registry: `${url}env` }, "/flag/a Bearer outer"],
      [`@s:registry=${url}s\n${prefix}s/:_auth=dTpw`, "@s/a", { registry: `${url}flag` }, {}, "/s/@s%2fa Basic dTpw"],
    ]
  ) {
    ground.write({ "~/.npmrc": user, ".npmrc": project });
    const env = { ...variables, INNER: "inner", npm_config_update_notifier: "false", npm_config_audit: "false" };
    for (const [manager, program] of Object.entries(programs)) {
      const args = ["add", name, ...Object.entries(flags).map(([key, value]) => `--${key}=${value}`)];
      await runProgram(ground.host, program, args, { cwd: ground.project, env, timeoutMs: 60_000 });
      const theirs = requests.splice(0)[0];
      await look(ground, [name], { manager, flags, variables: env, trusted: true });
      assert.deepEqual(
        [theirs.replace("%2F", "%2f"), ...requests.splice(0)],
        [wanted, wanted],
        `${manager}: ${project}`,
      );
    }
  }
});

Deno.test("yarn's and bun's own files are read", async () => {
  await using ground = await playground("repo");
  await using registry = startRegistry();
  const { url } = registry;
  for (
    const [manager, file, text, wanted] of [
      ["yarn", "~/.yarnrc", `# yarn lockfile v1\nregistry "${url}one"\n`, "/one/@s%2fa"],
      [
        "yarn",
        "~/.yarnrc.yml",
        `npmScopes:\n  s:\n    npmRegistryServer: ${url}two\n    npmAuthToken: \${T:-t}\n`,
        "/two/@s%2fa Bearer t",
      ],
      [
        "bun",
        "~/.bunfig.toml",
        `[install.scopes]\ns = { url = "${url}bun", token = "$HOME" }\n`,
        `/bun/@s%2fa Bearer ${ground.home}`,
      ],
    ]
  ) {
    ground.write({ [file]: text });
    await look(ground, ["@s/a"], { manager });
    assert.deepEqual(registry.requests.splice(0), [wanted]);
  }
});

Deno.test("an untrusted project gets no token sent to a host that it names", async () => {
  await using ground = await playground("repo");
  await using own = startRegistry();
  await using theirs = startRegistry();
  ground.write({ "~/.npmrc": `registry=${own.url}\n_authToken=unbound\n${own.prefix}:_authToken=mine\n` });
  const withProject = async (text) => {
    ground.write({ ".npmrc": text });
    const [{ exists }] = await look(ground, ["a"], { variables: { SECRET: "s3cr3t" } });
    return [exists, ...theirs.requests.splice(0)];
  };
  assert.deepEqual(await withProject(`registry=${theirs.url}`), [false, "/a"]);
  assert.deepEqual(await withProject(`registry=${theirs.url}\n${theirs.prefix}:_authToken=\${SECRET}`), [null, "/a"]);
  assert.deepEqual(await withProject(`registry=${theirs.url}\${SECRET}/`), [null]);
  assert.deepEqual(await withProject(`proxy=${theirs.url}`), [false]);
  assert.deepEqual(own.requests, ["/a Bearer mine"]);
});

Deno.test("an untrusted project cannot have a token sent in the clear", () => {
  const route = (registry) =>
    routingOver(
      [{ origin: "project", settings: { registry } }, { origin: "user", settings: { "//r.test/:_authToken": "t" } }],
      false,
      () => {},
    )
      .route("a").authorization;
  assert.deepEqual([route("https://r.test"), route("http://r.test")], ["Bearer t", undefined]);
});

Deno.test("only a 404 or 410 means missing; a hang, redirect, limit or login is inconclusive", async () => {
  await using ground = await playground("repo");
  await using other = startRegistry();
  const hanging = Promise.withResolvers();
  await using registry = startRegistry((name) => {
    if (name.startsWith("hang")) return hanging.promise.then(() => new Response());
    const location = { moved: "/404", away: `${other.url}a`, loop: "/loop" }[name];
    return new Response("", location ? { status: 302, headers: { location } } : { status: Number(name) });
  });
  const names = ["200", "404", "410", "moved", "401", "429", "500", "away", "loop", "hang1", "hang2"];
  const found = await look(ground, names, { flags: { registry: registry.url }, deadlineMs: 2000 });
  hanging.resolve();
  assert.deepEqual(found.map(({ exists, why }) => exists ?? why), [
    ...[true, false, false, false, "it wants a login (HTTP 401)", "it answered HTTP 429", "it answered HTTP 500"],
    ...["it redirects to another host", "it redirects too often", "no answer in 2 s", "no answer in 2 s"],
  ]);
  assert.deepEqual(other.requests, []);
});

Deno.test("each lockfile makes only whole names known", async () => {
  for (
    const [file, text] of Object.entries({
      "package-lock.json":
        '{"packages": {"node_modules/react-dom": {}, "node_modules/a/node_modules/@types/react": {}}}',
      "npm-shrinkwrap.json": '{"dependencies": {"react-dom": {\r\n "version": "1"}, "@types/react": {"version": "1"}}}',
      "pnpm-lock.yaml": "packages:\r\n\r\n  react-dom@19.0.0:\r\n  '@types/react@19.0.0':\r\n",
      "yarn.lock": 'react-dom@^19:\n  version "19"\n\n"@types/react@npm:^19":\n  version: 19\n',
      "bun.lock": '{"packages": {"react-dom": ["react-dom@19.0.0", ""], "@types/react": ["@types/react@19.0.0", ""],}}',
    })
  ) {
    await using ground = await playground("repo");
    ground.write({ [file]: text });
    const known = await knownNames(`${ground.project}/src`, ["react", "react-dom", "dom", "@types/react", "react.dom"]);
    assert.deepEqual(known, ["react-dom", "@types/react"], file);
  }
});

Deno.test("a pnpm workspace's packages are known", async () => {
  await using ground = await playground("repo");
  ground.write({
    "pnpm-workspace.yaml": "packages:\n  - 'libs/**'\n",
    "libs/a/b/package.json": { name: "b" },
    "x/package.json": { name: "x" },
  });
  assert.deepEqual(await knownNames(ground.project, ["b", "x"]), ["b"]);
});
