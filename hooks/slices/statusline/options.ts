import { flag, option, texts } from "../../kernel/config/option.ts";

export const options = {
  rows: option<readonly (readonly string[])[]>(
    { type: "array", items: { type: "array", items: { type: "string" } } },
    [],
    "Up to 3 rows, each a list of segment names from left to right. Empty: every segment in its usual place",
  ),
  hide: texts([], "Segments to leave out"),
  subagents: flag(false, "Also draw the subagents' rows. Claude Code then warns at each start that this is deprecated"),
};
