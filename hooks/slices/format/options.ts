import { option, texts } from "../../kernel/config/option.ts";

/** The longest time that the config may give a formatter. */
export const MAX_FORMAT_SECONDS = 25;

export const options = {
  extensions: texts(
    ["py", "pyi", "ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "json", "jsonc", "md"],
    "The endings of the files to format. Python goes to ruff, and the rest to prettier, Biome or deno fmt",
  ),
  skip: texts([], "Globs of more files to leave alone, from the top of the work tree", { adds: true }),
  timeoutSeconds: option(
    { type: "number", minimum: 0.1, maximum: MAX_FORMAT_SECONDS },
    10,
    "How long formatting one file may take",
  ),
};
