import type { World } from "../../kernel/world.ts";

const PROGRAMS = ["chrome", "chrome.exe", "Chromium.app/Contents/MacOS/Chromium"];

/** The program of the newest `~/.cloakbrowser/chromium-<version>` that has one. */
export function cloakChromium({ env, files }: World): string | null {
  const dir = `${env.places().home}/.cloakbrowser`;
  // A version has four or five numbers, which semver cannot order.
  const newestFirst = (files.list(dir) ?? []).filter((name) => /^chromium-\d/.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return newestFirst.flatMap((name) => PROGRAMS.map((program) => `${dir}/${name}/${program}`))
    .find((path) => files.stat(path)?.kind === "file") ?? null;
}
