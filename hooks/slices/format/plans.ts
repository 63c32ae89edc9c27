/** How each formatter is started: directly, from where it finds the project's settings and ignore files. */
import { dirname } from "pathe";
import type { World } from "../../kernel/world.ts";
import type { Edited } from "./find.ts";
import type { Plan } from "./ports.ts";

// A file that is named on the command line escapes ruff's excludes unless they are forced.
const RUFF = ["--force-exclude", "--no-cache", "--quiet"];
// The next edit often uses the import that this one added.
const RUFF_FIX = ["check", "--fix", "--exit-zero", "--extend-unfixable", "F401", ...RUFF];

/** Null when the formatter is not installed. None is ever downloaded. */
export function planFor({ path, top, formatter, folder }: Edited, { files, env }: World): Plan | null {
  const copies = env.places().os === "windows"
    ? [`.venv/Scripts/${formatter}.exe`, `node_modules/.bin/${formatter}.cmd`]
    : [formatter === "ruff" ? ".venv/bin/ruff" : `node_modules/.bin/${formatter}`];
  const above = (names: readonly string[]): string | null => files.nearest(dirname(path), names, top);
  // A linked worktree often has no packages of its own.
  const main = files.checkout(top)?.main ?? top;
  const program = above(copies) ?? files.nearest(main, copies, main) ?? files.which(formatter);
  if (program === null) return null;

  switch (formatter) {
    case "ruff": {
      const manifest = above(["pyproject.toml"]);
      const settings = manifest && files.read(manifest) || "";
      const blackFormats = settings.includes("[tool.black]") && !settings.includes("[tool.ruff.format]");
      const runs = blackFormats ? [RUFF_FIX] : [RUFF_FIX, ["format", ...RUFF]];
      return { program, cwd: manifest && dirname(manifest).length > folder.length ? dirname(manifest) : folder, runs };
    }
    case "prettier": {
      // It reads the ignore files of the folder that it runs in, and of no other.
      const ignores = above([".prettierignore"]);
      return { program, cwd: ignores ? dirname(ignores) : top, runs: [["--write", "--ignore-unknown"]] };
    }
    case "biome":
      return { program, cwd: folder, runs: [["format", "--write", "--no-errors-on-unmatched"]] };
    case "deno":
      return { program, cwd: folder, runs: [["fmt", "--quiet"]] };
  }
}
