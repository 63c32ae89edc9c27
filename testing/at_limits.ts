/** Inputs at and past each stated limit of size and nesting, for the test that caps them and the benchmark. */
import { type EventName, subcommandOf } from "../hooks/kernel/events.ts";
import type { Playground } from "./playground.ts";

export interface Trial {
  readonly name: string;
  readonly args: readonly string[];
  readonly stdin?: string;
  readonly files?: Readonly<Record<string, unknown>>;
  /** What stdout and stderr together must show. */
  readonly shows: RegExp;
}

const SILENCE = /^$/;
const MB = 1_000_000;

function fill(piece: string, length: number): string {
  return piece.repeat(Math.floor(length / piece.length));
}

function numbered(count: number, item: (i: number) => string): string[] {
  return Array.from({ length: count }, (_, i) => item(i));
}

export function trialsIn({ project }: Playground): Trial[] {
  const hook = (name: string, event: EventName, fields: object, shows: RegExp, files?: Trial["files"]): Trial => ({
    name,
    args: [subcommandOf(event)],
    stdin: JSON.stringify({ session_id: name, cwd: project, ...fields }),
    shows,
    files,
  });
  const tool = (name: string, tool_name: string, tool_input: object, shows: RegExp, files?: Trial["files"]): Trial =>
    hook(name, "PreToolUse", { tool_name, tool_input }, shows, files);
  const bash = (name: string, command: string, shows: RegExp, files?: Trial["files"]): Trial =>
    tool(name, "Bash", { command }, shows, files);
  const write = (name: string, path: string, content: string, shows: RegExp, files?: Trial["files"]): Trial =>
    tool(name, "Write", { file_path: `${project}/${path}`, content }, shows, files);
  const config = (name: string, text: string, shows: RegExp): Trial =>
    bash(name, "ls", shows, { "~/.claude/claudetto.jsonc": text });
  const state = (name: string, rest: string, shows: RegExp): Trial =>
    bash(name, "git push", shows, {
      ".claude/local/state.md":
        `## Workflow\n\n| Field | Value |\n|-|-|\n| Command | /go |\n\n### Checklist\n\n${rest}`,
    });
  const settings = (name: string, text: string, shows: RegExp): Trial => ({
    name,
    args: ["setup"],
    files: { "~/.claude/settings.json": text },
    shows,
  });
  const changelog = (name: string, rest: string, shows: RegExp): Trial =>
    write(name, "CHANGELOG.md", `## Unreleased\n\n- New.\n\n${rest}`, shows);
  const nested = (depth: number): string => `echo ${"$(echo ".repeat(depth)}a${")".repeat(depth)}`;
  const brackets = "[".repeat(100_000) + "]".repeat(100_000);
  const sources = Object.fromEntries(numbered(21_000, (i) => `many/${i % 200}/${i}.ts`).map((path) => [path, ""]));

  return [
    write("a payload of 31 MiB", "a.txt", fill("words ", 31 * 2 ** 20), SILENCE),
    write("a payload of 33 MiB", "a.txt", fill("words ", 33 * 2 ** 20), /"ask".*over 32 MiB/),
    {
      name: "a payload 100,000 levels deep",
      args: ["post-tool-use"],
      stdin: `{"cwd":${JSON.stringify(project)},"tool_name":"Other","tool_input":{"a":${brackets}}}`,
      shows: SILENCE,
    },
    hook("a prompt of 30 MB", "UserPromptSubmit", { prompt: fill("fix the token ", 30 * MB) }, /Estimate/),
    hook("a reply of 30 MB", "Stop", { last_assistant_message: fill("It takes 2 s, ", 30 * MB) }, SILENCE),
    hook(
      "a reply of 6,000 open emphases",
      "Stop",
      { last_assistant_message: `${"*a ".repeat(6_000)}2 hours` },
      SILENCE,
    ),
    bash("a command of 1 MB", `cat > a.txt <<'EOF'\n${fill("a line of text\n", 0.99 * MB)}EOF`, SILENCE),
    bash("a command of 20,000 calls", fill("ls -l src; ", 220_000), SILENCE),
    bash("a command of 20,000 deletes", fill("rm -f a.o; ", 220_000), /"ask"/),
    bash("a command of 1.1 MB", `echo ${fill("a", 1.1 * MB)}`, /"ask".*over 1 MB/),
    bash("a command 40 levels deep", nested(40), SILENCE),
    bash("a command 10,000 levels deep", nested(10_000), /"ask"/),
    bash("a command that doubles a variable", `A=a; ${"A=$A$A; ".repeat(64)}rm $A`, /"ask"/),
    bash("inline code of 1 MB", `python3 - <<'EOF'\n${fill("x = open('a').read()\n", 0.99 * MB)}EOF`, /^$|"ask"/),
    bash("a delete of 21,000 files", "rm -rf many", /"ask"/, sources),
    bash("an install of 65 packages", `npm i ${numbered(65, (i) => `p${i}`).join(" ")}`, /"ask"/),
    config("a config of 1 MB", `{"floor":{"disposable":["${numbered(100_000, String).join('","')}"]}}`, SILENCE),
    config("a config of 1.1 MB", `{${fill(" ", 1.1 * MB)}}`, /over 1000000 bytes/),
    config("a config 100,000 levels deep", `{"a":${brackets}}`, /nested too deeply/),
    settings("settings of 0.9 MB", JSON.stringify({ permissions: { allow: numbered(100_000, String) } }), /--apply/),
    settings("settings of 1.1 MB", `{${fill(" ", 1.1 * MB)}}`, /1,?000,?000 bytes/),
    settings("settings 100,000 levels deep", `{"a":${brackets}}`, /nested too deeply/),
    state("a state file of 250 kB", fill("- [x] A step\n", 250_000), /"deny".*Verified/),
    state("a state file of 300 kB", fill("- [x] A step\n", 300_000), /"deny".*over/),
    state("a state file 500 levels deep", numbered(500, (i) => `${" ".repeat(i)}- a`).join("\n"), /"deny".*line/),
    changelog("a changelog of 5 MB", fill("## 1.0.0\n\n- Old.\n\n", 4.9 * MB), /"ask"/),
    changelog("an Unreleased section of 1 MB", fill("- More.\n", MB), /"ask"/),
    changelog("a changelog 5,000 levels deep", `${"> ".repeat(5_000)}a\n`, /"ask"/),
    write("a test file of 1 MB", "a.test.ts", `${fill('it("a", () => {});\n', 0.99 * MB)}it.skip("b");`, /"ask"/),
    write("a protected file of 1.1 MB", "tsconfig.json", "{}", /"ask"/, { "tsconfig.json": fill(" ", 1.1 * MB) }),
    write("a protected file 100,000 levels deep", "tsconfig.json", `{"a":${brackets}}`, /"ask"/, {
      "tsconfig.json": { compilerOptions: { strict: true } },
    }),
    hook("a transcript line of 40 MB", "Stop", { transcript_path: `${project}/long.jsonl` }, SILENCE, {
      "long.jsonl": `{"type":"assistant","text":"${fill("a", 40 * MB)}"}\n`,
    }),
    { name: "a status of 2 MB", args: ["statusline"], stdin: `{"a":"${fill("a", 2 * MB)}"}`, shows: SILENCE },
    {
      name: "a spec log of 51 MB",
      args: ["spec", "status", "a"],
      files: { ".claudetto/spec/changes/a/events.jsonl": `{"schema":1}\n${fill("\n", 51 * MB)}` },
      shows: /at most 50 MB/,
    },
    {
      name: "a rule file of 2^30 patterns",
      args: ["rule-files"],
      files: { ".claude/rules/a.md": `---\npaths: "${"{a,b}".repeat(30)}"\n---\n` },
      shows: /1,?000/,
    },
  ];
}
