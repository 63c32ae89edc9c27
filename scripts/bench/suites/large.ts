/** Hooks on large inputs, each against the same hook on a small one. */
import assert from "node:assert/strict";
import { addFiles, lockfile, sourceText, writeTranscript } from "../inputs.ts";
import { HARMLESS, hookEvent, program, type Subject, type Suite } from "../suite.ts";

const SIZES = {
  small: { transcript: 20_000, files: 100, lockfile: 5_000, write: 1_000 },
  large: { transcript: 200_000_000, files: 100_000, lockfile: 4_900_000, write: 1_000_000 },
};

const suite: Suite = async (bench) => {
  const subjects: Subject[] = [];
  for (const [size, { transcript, files, lockfile: lockBytes, write }] of Object.entries(SIZES)) {
    const ground = await bench.ground("repo");
    writeTranscript(ground, `${ground.home}/transcript.jsonl`, transcript);
    ground.write({ "package-lock.json": lockfile(lockBytes) });
    await addFiles(ground, files);
    ground.write({ "src/app.ts": "// unsaved\n" });

    const status = `git status, ${size}`;
    const add = (name: string, event: Parameters<typeof hookEvent>[2], fields: object, options = {}): void => {
      const flat = size === "large" ? { against: `${name}, small`, target: 1.2 } : {};
      subjects.push(hookEvent(`${name}, ${size}`, ground, event, fields, { ...flat, ...options }));
    };
    const bash = (command: string): object => ({ tool_name: "Bash", tool_input: { command } });
    const silent = { check: (stdout: string) => assert.equal(stdout, "") };
    const written = { file_path: `${ground.project}/src/new.ts`, content: sourceText(write) };
    let reads = 0;

    subjects.push(program(status, ground, ["git", "--no-optional-locks", "status", "--porcelain"]));
    add("SessionStart", "SessionStart", { source: "startup" });
    add("UserPromptSubmit", "UserPromptSubmit", { prompt: "Add a farewell." });
    add("harmless Bash call", "PreToolUse", bash(HARMLESS), silent);
    add("hard reset, less git status", "PreToolUse", bash("git reset --hard"), {
      minus: status,
      check: (stdout: string) => assert.match(stdout, /src\/app\.ts/),
    });
    add("npm install of a locked package", "PreToolUse", bash("npm install pkg-0"), silent);
    add("Read", "PreToolUse", { tool_name: "Read", tool_input: { file_path: `${ground.project}/README.md` } }, {
      ...silent,
      before: () => ground.write({ "README.md": `# ${reads++}\n` }),
    });
    add("Write", "PreToolUse", { tool_name: "Write", tool_input: written }, silent);
    add("after a Write", "PostToolUse", { tool_name: "Write", tool_input: written, tool_response: written }, silent);
    add("Stop", "Stop", { model: "claude-opus-5-6", last_assistant_message: "Added the farewell." });
  }
  return subjects;
};
export default suite;
