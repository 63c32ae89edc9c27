import { BUILD } from "#build";
import { normalize, resolve } from "pathe";
import type { ClockPort, EnvPort, Places } from "../kernel/ports/env.ts";
import type { Host } from "../kernel/world.ts";

/** This process. */
export const processHost: Host = {
  env: (name) => /^[^=\0]+$/.test(name) ? Deno.env.get(name) : undefined,
  environment: () => Deno.env.toObject(),
};

/** A host that has these variables and no others. */
export function hostWith(variables: Readonly<Record<string, string>>): Host {
  return {
    env: (name) => Object.hasOwn(variables, name) ? variables[name] : undefined,
    environment: () => ({ ...variables }),
  };
}

export function workingFolder(): string {
  return normalize(Deno.cwd());
}

export function placesOf(host: Host): Places {
  const { os } = Deno.build;
  const temp = resolve(host.env("TMPDIR") || host.env("TEMP") || "/tmp");
  // Without a home, nothing may land in the working folder or a shared one: the store then reports its fault.
  const home = resolve((os === "windows" && host.env("USERPROFILE")) || host.env("HOME") || "/dev/null");
  const claude = resolve(host.env("CLAUDE_CONFIG_DIR") || `${home}/.claude`);
  return { home, claude, data: resolve(host.env("CLAUDETTO_DATA") || `${claude}/claudetto`), temp, os };
}

export function envPort(host: Host): EnvPort {
  return { get: (name) => host.env(name) ?? null, places: () => placesOf(host), build: () => BUILD };
}

export const clockPort: ClockPort = {
  now: () => Date.now(),
  zone: () => new Intl.DateTimeFormat().resolvedOptions().timeZone,
};
