/** The manual is true: its commands run, its links lead somewhere, and its generated pages are current. */
import assert from "node:assert/strict";
import { Lexer, marked } from "marked";
import { dirname, resolve } from "pathe";
import { namesIn, readText } from "../hooks/adapters/disk.ts";
import config from "../deno.json" with { type: "json" };
import { staleFiles } from "../scripts/docs.ts";
import { ROOT } from "../scripts/repo.ts";
import { claudeCode } from "../scripts/tools.ts";
import { installInPlace } from "../testing/install.ts";
import { BINARY, playground } from "../testing/playground.ts";
import { withAny } from "../testing/machine.ts";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...namesIn(`${ROOT}/docs`).map((name) => `docs/${name}`),
];

function tokensOf(page) {
  const tokens = [];
  marked.walkTokens(Lexer.lex(readText(resolve(ROOT, page))), (token) => void tokens.push(token));
  return tokens;
}

/** The lines of a page's shell blocks, and its inline code. */
function commandsOf(page) {
  return tokensOf(page).flatMap(({ type, lang, text }) => {
    if (type !== "code") return type === "codespan" ? [text] : [];
    return text.split("\n").flatMap((line) => lang === "sh" ? [line] : line.startsWith("$ ") ? [line.slice(2)] : []);
  });
}

/** What a reader would do or type where the manual leaves a gap. */
const FILLED = [
  [
    /^# Write the requirement in (.*)\.$/,
    "sed -i '/^### REQ-1/,$d' $1; printf '### REQ-1: Name\\n\\nIt MUST greet.\\n' >>$1",
  ],
  [/^# Make the edit.*/, "echo '# Greeter' >README.md && git commit -qm Name README.md"],
  ["[claude arguments…]", "--dir ~/live --version"],
  [/ \[[^\]]*\]| …$/g, ""],
  ["FILE…", ".claude/rules/style.md"],
  ["<rule id>", "git/clean"],
  [/<command>|…/, "git clean -fd"],
  [/'CMD'/g, "true"],
  ["PATTERN", "'src/**'"],
  ["--turns FILE", "--turns turns.jsonl"],
  ["--claims FILE", `--claims ${ROOT}/fixtures/eta/claims.jsonl`],
  [/capture --hook$/, "$& true <payload.json"],
  [/^claudetto mod$/, `echo '{"cwd":"/"}' | $&`],
  [/^.*(lab requests|--watch).*/, "timeout 2 $&\n[ $? = 124 ]"],
];

/** Commands that end at something that only the reader has. Each feature's own tests supply it, or a mock of it. */
const STOPS_AT = [
  [/decide (yes|pick)/, /TYPESAFE_API_KEY is not set/],
  [/browser (guide|search)/, /`agent-browser` is not on PATH/],
  [/lab compare/, /before: it is not a folder/],
  [/lab schema/, /Cannot get the types/],
  [/--save ROW/, /there is no such row/],
  [/spec (show|verify)$/, /Cannot find an open change|name a package/],
];

Deno.test("every claudetto command in the manual runs", withAny("python3"), async (t) => {
  const claude = await claudeCode();
  for (const page of PAGES) {
    const commands = commandsOf(page).map((line) => line.replace(/^(npx |dist\/)(?=claudetto )/, ""))
      .filter((line) => /^(git diff \| )?claudetto |^claude plugin (marketplace|install) |^# [A-Z]/.test(line));
    if (commands.length === 0) continue;
    await t.step(page, async () => {
      await using ground = await playground("manual");
      await ground.sh(`mkdir ~/bin; ln -s '${BINARY}' ~/bin/claudetto; ln -s '${claude}' ~/bin/claude
        printf '#!/bin/sh\\n[ $1 = test ]\\n' >~/bin/npm; chmod +x ~/bin/npm; ~/bin/claudetto setup --trust`);
      for (const written of commands) {
        if (written.includes("doctor")) await installInPlace(ground);
        const line = FILLED.reduce((line, [gap, filling]) => line.replace(gap, filling), written);
        const printed = await ground.sh(
          `PATH=~/bin:/usr/bin:/bin:$PATH; { ${line}\n} </dev/null 2>&1 || echo "exit $?"`,
        );
        const stop = STOPS_AT.find(([command]) => command.test(written))?.[1];
        assert.ok(stop ? stop.test(printed) : !/exit \d+$/.test(printed), `${written}\n${printed}`);
      }
    });
  }
});

Deno.test("every task and script that the manual names exists", () => {
  const suites = namesIn(`${ROOT}/scripts/bench/suites`).map((name) => name.replace(".ts", ""));
  for (const line of PAGES.flatMap(commandsOf)) {
    const [, task, rest] = /\bdeno(?:@[\d.]+)? task (\S+)(.*)/.exec(line) ?? [];
    assert.ok(!task || task in config.tasks, line);
    if (task === "bench") assert.ok(rest.match(/(?<= )[a-z]+/g)?.every((name) => suites.includes(name)) ?? true, line);
    for (const [path] of line.matchAll(/\b(scripts|tests|testing|hooks|lab|cli)\/[\w/]+\.ts/g)) {
      assert.ok(readText(`${ROOT}/${path}`), line);
    }
  }
});

Deno.test("every link leads to a file, and to a heading in it", () => {
  const anchor = ({ text }) => text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    tokensOf(page).filter(({ type, href }) => type === "link" && !/^https?:/.test(href)).flatMap(({ href }) => {
      const [file, heading] = href.split("#");
      const path = file ? resolve(ROOT, dirname(page), file) : resolve(ROOT, page);
      const found = readText(path) !== null &&
        (!heading || tokensOf(path).some((token) => token.type === "heading" && anchor(token) === heading));
      return found ? [] : [`${page}: ${href}`];
    })
  );
  assert.deepEqual(broken, []);
});

Deno.test("the README lists every page", () => {
  const readme = readText(`${ROOT}/README.md`);
  assert.deepEqual(PAGES.slice(1).filter((page) => !readme.includes(`(${page})`)), []);
});

Deno.test("the generated pages and the schema are current", async () => {
  assert.deepEqual((await staleFiles()).map(([path]) => path), []);
});
