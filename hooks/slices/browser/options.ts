import { choice, text, TRUSTED } from "../../kernel/config/option.ts";

export const options = {
  backend: choice(["agent-browser", "cloakbrowser"], "Whose Chromium runs a search", TRUSTED),
  searchUrl: text("https://html.duckduckgo.com/html/", "The search page, which gets the query as `q`", TRUSTED),
};
