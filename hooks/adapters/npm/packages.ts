import type { Host } from "../../kernel/world.ts";
import type { Packages } from "../../slices/repostate/ports.ts";
import { knownNames } from "./known.ts";

export default function packagesPort(host: Host): Packages {
  return {
    known: knownNames,
    lookUp: async (...args) => (await import("./registry.ts")).lookUp(host, ...args),
  };
}
