/** Pinned third-party programs for tests and benchmarks, each installed once into a cache outside the repository. */
import { homedir } from "node:os";
import { join } from "pathe";
import { TESTED_CLIENT } from "../hooks/kernel/client.ts";

/** As the names of npm's native packages have it. */
const PLATFORM = `${Deno.build.os.replace("windows", "win32")}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;

/**
 * Installs pinned npm packages side by side and returns their folder, which holds `node_modules/` (programs are in
 * `node_modules/.bin`). Install scripts do not run.
 *
 * @example
 * const prettier = `${await npmTool("prettier@3.6.2")}/node_modules/.bin/prettier`;
 */
export function npmTool(...specs: [string, ...string[]]): Promise<string> {
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund"];
  return installOnce("npm", specs, (dir) => ["install", "--prefix", dir, ...flags, ...specs]);
}

/**
 * Installs pinned conda-forge packages with micromamba and returns their folder (programs are in `bin/`).
 *
 * @example
 * const shfmt = `${await condaTool("go-shfmt=3.12.0")}/bin/shfmt`;
 */
export function condaTool(...specs: [string, ...string[]]): Promise<string> {
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  return installOnce("micromamba", specs, (dir) => ["create", "--prefix", dir, ...flags, ...specs]);
}

/** The path of the tested Claude Code release's native binary. */
export async function claudeCode(): Promise<string> {
  const name = `@anthropic-ai/claude-code-${PLATFORM}`;
  const dir = await npmTool(`${name}@${TESTED_CLIENT}`);
  return join(dir, "node_modules", name, Deno.build.os === "windows" ? "claude.exe" : "claude");
}

/** The path of ccusage's native binary, which its npm launcher would only slow. */
export async function ccusage(): Promise<string> {
  const name = `@ccusage/ccusage-${PLATFORM}`;
  const path = join(await npmTool(`${name}@20.0.24`), "node_modules", name, "bin/ccusage");
  await Deno.chmod(path, 0o755);
  return path;
}

async function installOnce(installer: string, specs: string[], argsFor: (dir: string) => string[]): Promise<string> {
  const cache = Deno.env.get("CLAUDETTO_TOOLS") || join(homedir(), ".cache", "claudetto-tools");
  const dir = join(cache, [installer, ...specs].join("+").replace(/[^\w.+-]+/g, "_"));
  await Deno.mkdir(cache, { recursive: true });

  // A conda prefix cannot be renamed into place, so parallel callers take turns. The lock's file doubles as the mark
  // of a finished install, which an interrupted one leaves empty.
  using lock = await Deno.open(`${dir}.lock`, { create: true, write: true });
  await lock.lock(true);
  const present = await Deno.stat(dir).then(() => true, () => false);
  if (present && (await lock.stat()).size > 0) return dir;

  await lock.truncate();
  if (present) await Deno.remove(dir, { recursive: true });
  const failure = await new Deno.Command(installer, { args: argsFor(dir), cwd: cache }).output()
    .then(({ success, stderr }) => success ? undefined : new TextDecoder().decode(stderr).trim(), String);
  if (failure !== undefined) throw new Error(`Cannot install ${specs.join(" ")} with ${installer}: ${failure}`);
  await lock.write(new TextEncoder().encode("installed\n"));
  return dir;
}
