/** Large inputs, made up in the shapes that real ones have. */
import { writeAll } from "../../hooks/adapters/disk.ts";
import type { Playground } from "../../testing/playground.ts";

/** Writes a transcript of Bash calls with 10 kB of output each, and gives the number of calls. */
export function writeTranscript(ground: Playground, path: string, bytes: number): number {
  ground.write({ [path]: "" });
  using file = Deno.openSync(path, { append: true });
  const commands = ["npm test", "git status", "ls -la src", "rm -rf dist", "grep -rn greeting src | head"];
  const common = { cwd: ground.project, sessionId: "bench", timestamp: "2026-01-05T10:00:00Z" };
  let calls = 0;
  for (; file.statSync().size < bytes; calls++) {
    const id = `toolu_${calls}`;
    const use = { type: "tool_use", id, name: "Bash", input: { command: `${commands[calls % 5]} # ${calls}` } };
    const result = { type: "tool_result", tool_use_id: id, content: `line ${calls} of the output\n`.repeat(400) };
    const lines = [
      { ...common, type: "assistant", message: { id: `msg_${calls}`, model: "claude-opus-5-6", content: [use] } },
      { ...common, type: "user", message: { content: [result] } },
    ];
    writeAll(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
  return calls;
}

/** A package-lock.json that holds `pkg-0` and at least `bytes` of others. */
export function lockfile(bytes: number): object {
  const entry = (i: number): [string, object] => [`node_modules/pkg-${i}`, {
    version: "1.0.0",
    integrity: `sha512-${String(i).repeat(90).slice(0, 88)}`,
  }];
  const entries = Array.from({ length: Math.ceil(bytes / 180) }, (_, i) => entry(i));
  return { lockfileVersion: 3, packages: Object.fromEntries(entries.reverse()) };
}

export function sourceText(bytes: number): string {
  let text = "";
  for (let i = 0; text.length < bytes; i++) {
    text += `/** Value ${i}. */\nexport const value${i} = f("${i}"); // Kept.\n`;
  }
  return text;
}

/** Commits `count` more files, a hundred to a folder. */
export async function addFiles(ground: Playground, count: number): Promise<void> {
  for (let i = 0; i < count; i++) ground.write({ [`lib/${Math.floor(i / 100)}/${i}.ts`]: "export {};\n" });
  // Git reads a file again for as long as it is as new as the index.
  await ground.sh("sleep 1; git add -A; git -c gc.auto=0 commit -qm files");
}
