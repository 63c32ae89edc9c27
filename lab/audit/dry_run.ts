/** The real world as an audit may use it: it can look, but it changes nothing and asks no server. */
import { realSource } from "../../hooks/adapters/world.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { dryRun } from "../../hooks/kernel/dry_run.ts";
import { memoryStore } from "../../hooks/kernel/memory_store.ts";
import type { Request, Source } from "../../hooks/kernel/world.ts";

/** These only say where things are, which seldom changes. */
const PLACES = ["realPath", "checkout", "projectId", "nearest", "which"];

/** A source for the calls of one past session, which began in `project`. It reads each fact once. */
export function dryRunSource({ host, world }: Cli, project: string, online: boolean): Source {
  const real = realSource({ ...host, env: (name) => name === "CLAUDE_PROJECT_DIR" ? project : host.env(name) });
  // Trust decides which config holds. A pause or an approval of today says nothing about the past.
  const trustOnly = { ...memoryStore(), get: (name: string) => name.endsWith("/trust") ? world.store.get(name) : null };
  return dryRun(real, trustOnly as typeof world.store, online);
}

/** Whether a request's answer may have been another when the call was made. */
export function isOfToday({ port, method }: Request): boolean {
  if (port.name === "files") return !PLACES.includes(method);
  return !["env", "clock", "store"].includes(port.name);
}
