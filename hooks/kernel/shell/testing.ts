import { readBash } from "./read.ts";
import type { Call, Script, Surroundings } from "./script.ts";

/** Surroundings for a test: /home/me/app, with these files and environment variables. */
export function surroundings(files: Record<string, string> = {}, env: Record<string, string> = {}): Surroundings {
  return {
    cwd: "/home/me/app",
    home: "/home/me",
    env: (name) => Object.hasOwn(env, name) ? env[name] : null,
    readScript: (path) => files[path] ?? null,
  };
}

/** Reads a Bash command in the test surroundings. */
export function read(command: string, files?: Record<string, string>, env?: Record<string, string>): Script {
  return readBash(command, surroundings(files, env));
}

/** A call on one line. A word that is not known is shown in ‹›. */
export function shown({ program, args }: Call): string {
  return [program, ...args.map((word) => word.known ? word.text : `‹${word.text}›`)].join(" ");
}
