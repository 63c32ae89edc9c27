import type { Slice } from "../../kernel/slice.ts";

export const repostate: Slice = {
  name: "repostate",
  summary: "Gives the repository's state as facts",
};
