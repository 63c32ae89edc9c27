import type { Slice } from "../../kernel/slice.ts";

export const mod: Slice = {
  name: "mod",
  summary: "Relays to the binary what only a mod can do",
};
