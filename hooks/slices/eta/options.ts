import { text, TRUSTED } from "../../kernel/config/option.ts";

export const options = {
  communityUrl: text("", "The PostgREST server for community baselines, without `/rest/v1`. No hook calls it", TRUSTED),
  communityKey: text("", "That server's public (anonymous) key", TRUSTED),
};
