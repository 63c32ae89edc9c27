import type { ToolInput } from "../../kernel/events.ts";
import { textOf } from "../../kernel/values.ts";
import { BOT_CHECK_CHARS, MAX_DOMAINS } from "./limits.ts";

/** A WebSearch call as a search engine's query. Empty when the call has none. */
export function queryOf({ query, allowed_domains, blocked_domains }: ToolInput): string {
  const words = textOf(query)?.replace(/\s+/g, " ").trim();
  if (!words) return "";
  // A page lies on one site, so two bare `site:` terms would match nothing.
  const allowed = domainsIn(allowed_domains).map((name) => `site:${name}`).join(" OR ");
  return [words, allowed, ...domainsIn(blocked_domains).map((name) => `-site:${name}`)].filter(Boolean).join(" ");
}

function domainsIn(list: unknown): string[] {
  const names = Array.isArray(list) ? list.map((name) => textOf(name)?.trim() ?? "") : [];
  return names.filter((name) => /^[\w.-]+$/.test(name)).slice(0, MAX_DOMAINS);
}

export function searchAddress(page: string, query: string): string {
  if (!/^https?:\/\/./i.test(page)) throw new Error("browser.searchUrl is no http or https address");
  const url = new URL(page);
  url.searchParams.set("q", query);
  return url.href;
}

export function isBotCheck(text: string): boolean {
  return text.length < BOT_CHECK_CHARS &&
    /bots use duckduckgo|captcha|unusual traffic|(complete|solve) the (following )?challenge|you('re| are) (a )?human|not a robot/i
      .test(text);
}
