import { texts, TRUSTED } from "../../kernel/config/option.ts";

export const options = {
  disposable: texts(
    [],
    "More paths that may be deleted or overwritten unasked: from the project's top, `~/` or `/`, with `*` for any text",
    { ...TRUSTED, adds: true },
  ),
};
