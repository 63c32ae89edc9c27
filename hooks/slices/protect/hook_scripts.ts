import { resolve } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { hookListsNaming } from "./kinds.ts";
import { leavesOf, linesOf } from "./settings/leaves.ts";

const RUNNER = /^(\w*sh|source|\.|python[\d.]*|node|deno|bun|tsx|ts-node|ruby|perl|pwsh|uv)$/;

/** The file that declares a hook which runs this script. A file that a hook only checks or formats is none. */
export async function hookListRunning(path: string, hook: Hook): Promise<string | undefined> {
  const { world, project } = hook;
  const cwd = project.dir();
  for (const list of hookListsNaming(path, hook)) {
    const { readBash } = await import("../../kernel/shell/read.ts");
    const env = (name: string): string | null => /^CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)$/.test(name) ? cwd : null;
    const around = { cwd, home: world.env.places().home, env, readScript: (): null => null };
    const scripts = (await commandsIn(list, world.files.read(list) ?? ""))
      .flatMap((command) => readBash(command, around).calls)
      .flatMap((call) => {
        const [first, second] = RUNNER.test(call.program) ? call.operands() : [call.name];
        const script = first?.text === "run" ? second : first;
        return script?.known && script.text.endsWith(path.slice(path.lastIndexOf("/") + 1))
          ? [resolve(call.cwd ?? cwd, script.text)]
          : [];
      });
    if (scripts.some((script) => world.files.realPath(script) === world.files.realPath(path))) return list;
  }
}

async function commandsIn(list: string, text: string): Promise<string[]> {
  if (list.includes("/.husky/")) return [linesOf(text).join("\n")];
  const commands: string[] = [];
  for (const [keys, value] of await leavesOf(list, text) ?? []) {
    if (list.endsWith(".json") && keys[0] !== "hooks") continue;
    if (/^(command|entry|run)$/.test(keys.at(-1)!)) commands.push(value);
    else if (keys.at(-1) === "args") commands.push(`${commands.pop() ?? ""} "${value}"`);
  }
  return commands;
}
