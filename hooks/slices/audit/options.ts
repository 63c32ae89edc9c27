import { option } from "../../kernel/config/option.ts";

const POSITIVE = { type: "integer", minimum: 1 } as const;
/** A smaller log would lose the record of other projects too. */
const SMALLER = { needsTrust: (value: number, base: number): boolean => value < base };

export const options = {
  rotateKb: option(POSITIVE, 5_000, "The size at which the log is set aside and a new one begun", SMALLER),
  keep: option(POSITIVE, 5, "How many of the logs that were set aside are kept", SMALLER),
};
