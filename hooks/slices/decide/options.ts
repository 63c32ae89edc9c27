import { text, TRUSTED } from "../../kernel/config/option.ts";

export const options = {
  url: text("https://api.typesafe.ai", "The server that gets the questions, and your TYPESAFE_API_KEY", TRUSTED),
};
