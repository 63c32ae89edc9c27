import { join } from "pathe";
import type { Cli } from "../../../kernel/command.ts";

/** The `maxTurns` of each agent that is defined in `dirs`, of which the later win. */
export async function turnCaps({ world: { files } }: Cli, dirs: readonly string[]): Promise<Map<string, number>> {
  const caps = new Map<string, number>();
  for (const dir of dirs) {
    for (const name of (files.list(dir) ?? []).filter((name) => /\.md$/i.test(name))) {
      const text = files.read(join(dir, name)) ?? "";
      if (!text.includes("maxTurns")) continue;
      const { fields } = (await import("../../../kernel/front_matter.ts")).readFrontMatter(text);
      const turns = Number(fields.maxTurns);
      if (turns > 0) caps.set(String(fields.name ?? name.slice(0, -3)), turns);
    }
  }
  return caps;
}
