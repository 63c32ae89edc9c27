/** Waits for files to change. It polls: that works on every file system, and the files are few. */
import { dirname, join } from "pathe";
import { namesIn, statOf } from "../hooks/adapters/disk.ts";

const POLL_MS = 250;

/** Runs `run` now, and again whenever one of `paths()` or a file beside one of `scripts` changes. Never returns. */
export async function rerunOnChange(
  paths: () => string[],
  scripts: string[],
  run: () => Promise<void>,
): Promise<never> {
  const named = (): string => stampOf([...paths(), ...scripts]);
  const beside = (): string =>
    stampOf(scripts.flatMap((path) => (namesIn(dirname(path)) ?? []).map((name) => join(dirname(path), name))));
  while (true) {
    const before = named();
    await run();
    // Taken afterwards, since a run may itself write a log or a report beside the script.
    const neighbours = beside();
    while (named() === before && beside() === neighbours) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

function stampOf(paths: string[]): string {
  return paths.map((path) => {
    const info = statOf(path);
    return info?.isFile ? `${path} ${info.mtime?.getTime()} ${info.size} ${info.mode}\n` : "";
  }).join("");
}
