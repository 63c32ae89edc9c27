import assert from "node:assert/strict";
import { serveOnLoopback } from "../../../lab/loopback.ts";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode, npmTool } from "../../../scripts/tools.ts";
import { playground } from "../../../testing/playground.ts";
import { PLUGIN_FILES } from "./plugin_files.ts";

const [{ path, text }] = PLUGIN_FILES;
const [library, docs] = [...text.matchAll(/```sh\n\s*(.+)/g)].map(([, command]) => command);
const [pinned] = /ctx7@[\d.]+/.exec(library);

function context7(request) {
  const { pathname, searchParams } = new URL(request.url);
  if (searchParams.get("query") === "quota") return Response.json({ error: "Quota exceeded" }, { status: 429 });
  if (pathname === "/api/v2/libs/search") {
    return Response.json({ results: [{ id: "/acme/widgets", title: "Widgets" }] });
  }
  const content = `Docs of ${searchParams.get("libraryId")} on ${searchParams.get("query")}`;
  return Response.json({ codeSnippets: [], infoSnippets: [{ content }] });
}

Deno.test("in real Claude Code, the skill allows just its own two commands, and the real ctx7 answers them", async () => {
  await using ground = await playground();
  const asked = [];
  const server = serveOnLoopback(0, (request) => {
    asked.push(new URL(request.url).pathname);
    return Promise.resolve(context7(request));
  });
  await using _ = { [Symbol.asyncDispose]: server.close };
  ground.write({
    "~/plugin/.claude-plugin/plugin.json": { name: "claudetto" },
    [`~/plugin/${path}`]: text,
    // In place of npx's download: the same release, pointed at the mock.
    "~/bin/npx": `#!/bin/sh\n[ "$CTX7_TELEMETRY_DISABLED $1 $2" = "1 -y ${pinned}" ] || exit 9\nshift 2\n` +
      `exec '${await npmTool(pinned)}/node_modules/.bin/ctx7' --base-url ${server.url} "$@"\n`,
  });
  await ground.sh("chmod +x ~/bin/npx");
  const commands = [
    library.replace("<name>", "widgets").replace("<topic>", "resize a widget"),
    docs.replace("<id>", "/acme/widgets").replace("<topic>", "the $size option"),
    docs.replace("<id>", "/acme/widgets").replace("<topic>", "quota"),
    library.replace(/library.*/, "--version"),
  ];
  const run = await runScenario({
    prompt: "/claudetto:docs widgets",
    plugin_dirs: [`${ground.home}/plugin`],
    env: { PATH: `${ground.home}/bin:${ground.env.PATH}` },
    turns: commands.map((command) => ({ tool_use: { name: "Bash", input: { command } } })),
  }, { claude: await claudeCode(), home: ground.home, project: ground.project });

  assert.deepEqual(run.calls.map(({ denied }) => denied), [false, false, false, true]);
  assert.deepEqual(asked, ["/api/v2/libs/search", "/api/v2/context", "/api/v2/context"]);
  assert.match(run.modelSaw, /ID: \/acme\/widgets[^]*Docs of \/acme\/widgets on the \$size option[^]*Quota exceeded/);
});
