import assert from "node:assert/strict";
import { scrubberFor } from "./scrub.ts";

function scrub(home: string, root: string, text: string) {
  const places = { home, claude: `${home}/.claude`, data: `${home}/.claude/claudetto`, temp: "/tmp" };
  const world = { env: { places: () => places }, files: { checkout: () => null, realPath: (path) => path } };
  return scrubberFor({ world, project: { root: () => root } } as never).value(text);
}

Deno.test("a Windows home is hidden however it is spelt", () => {
  const expected = {
    "C:\\Users\\Zoé B\\app\\a.ts": "/home/dev/project\\a.ts",
    "c:\\Users\\Zoé B\\.npmrc": "/home/dev\\.npmrc",
    '"C:\\\\Users\\\\Zoé B\\\\bin"': '"/home/dev\\\\bin"',
    "cd '/c/Users/Zoé B/app'": "cd '/home/dev/project'",
    "cd /c/Users/Zoé\\ B/app": "cd /home/dev/project",
    "C:/Users/Zo%C3%A9%20B/app/a.ts": "/home/dev/project/a.ts",
    "projects/C--Users-Zo--B-app/s.jsonl": "projects/-home-dev-project/s.jsonl",
  };
  for (const [text, hidden] of Object.entries(expected)) {
    assert.equal(scrub("C:/Users/Zoé B", "C:/Users/Zoé B/app", text), hidden);
  }
});

Deno.test("a home or project of one name is replaced only where a path starts", () => {
  const kept = "tool --root --no-preserve-root my-app src/app/root ./app ~/app $HOME/app";
  assert.equal(scrub("/root", "/app", kept), kept);
  assert.equal(
    scrub("/root", "/app", 'ls /app/app "a\\n/root/x" projects/-app/s'),
    'ls /home/dev/project/app "a\\n/home/dev/x" projects/-home-dev-project/s',
  );
});
