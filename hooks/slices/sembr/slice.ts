import type { Slice } from "../../kernel/slice.ts";

export const sembr: Slice = {
  name: "sembr",
  summary: "Puts each sentence of Markdown and commit messages on its own line",
  optIn: true,
};
