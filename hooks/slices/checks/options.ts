import { option, texts, TRUSTED } from "../../kernel/config/option.ts";
import { CHECK_TIMEOUT_SECONDS, CHECKS_AT_ONCE } from "./limits.ts";

const POSITIVE = { type: "integer", minimum: 1 } as const;

export const options = {
  commands: texts([], "The Bash commands that must pass before shipping, run at the top of the work tree", TRUSTED),
  jobs: option(POSITIVE, CHECKS_AT_ONCE, "How many checks run at once"),
  timeoutSeconds: option(POSITIVE, CHECK_TIMEOUT_SECONDS, "How long one check may take"),
  ignore: texts([], "Git pathspecs of files whose changes leave a result valid", TRUSTED),
};
