/** Claude Code's auto memory of a project. */
import { dirname, resolve } from "pathe";
import { clientSettings } from "../../kernel/client_settings.ts";
import type { Hook } from "../../kernel/hook.ts";
import { count, lineCount, oneLine } from "../../kernel/text.ts";
import { textOf } from "../../kernel/values.ts";

/** Claude Code cuts a longer folder name short, and adds a hash. */
const MAX_FOLDER_NAME = 200;

/** Where the memory is and what it holds, or nothing when the user has switched it off. */
export function memoryFacts(hook: Hook): string | undefined {
  const { files, env } = hook.world;
  const settings = clientSettings(hook);
  const setting = (key: string): unknown => settings.find((fields) => key in fields)?.[key];
  if (setting("autoMemoryEnabled") === false || /^(1|true)$/i.test(env.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") ?? "")) {
    return;
  }
  const chosen = textOf(setting("autoMemoryDirectory"))?.replace(/^~(?=[\\/])/, env.places().home);
  const folder = chosen ? resolve(hook.project.dir(), chosen) : defaultFolder(hook);
  const index = files.read(`${folder}/MEMORY.md`);
  const topics = (files.list(folder) ?? []).filter((name) => name.endsWith(".md") && name !== "MEMORY.md");
  const held = index === null ? "no MEMORY.md yet" : `MEMORY.md has ${count(lineCount(index), "line")}`;
  return `auto memory in ${oneLine(folder, 400)} (${held}, ${count(topics.length, "topic file")})`;
}

/** The worktrees of a repository share one memory, while each has a folder of its own for transcripts. */
function defaultFolder({ world: { files, env }, project, event }: Hook): string {
  const name = (files.checkout(project.dir())?.main ?? project.dir()).replace(/[^a-zA-Z0-9]/g, "-");
  const shared = `${env.places().claude}/projects/${name}/memory`;
  const beside = event.transcript_path && `${dirname(event.transcript_path)}/memory`;
  return beside && !files.stat(shared) && (name.length > MAX_FOLDER_NAME || files.stat(beside)) ? beside : shared;
}
