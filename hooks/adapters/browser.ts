import { MAX_CONFIG_BYTES } from "../kernel/limits.ts";
import { isFields, messageOf, parseFields, textOf } from "../kernel/values.ts";
import type { Host } from "../kernel/world.ts";
import { CLOSE_MS, MAX_PAGE_CHARS, OPEN_MS, READ_MS } from "../slices/browser/limits.ts";
import type { Browser, Visit } from "../slices/browser/ports.ts";
import { readText } from "./disk.ts";
import { which } from "./files.ts";
import { placesOf } from "./host.ts";
import { runProgram } from "./process.ts";

/** The user's settings that would join a search to their own browser, logins or paid service, or open a window. */
const PERSONAL = ["profile", "sessionName", "state", "autoConnect", "cdp", "provider", "headed", "extensions"];
const READ_PAGE = `({
  status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
  text: document.body.innerText.trim().slice(0, ${MAX_PAGE_CHARS + 1}),
})`.replace(/\s+/g, " ");

export default function browserPort(host: Host): Browser {
  return {
    visit: (url, chromium) =>
      visit(host, url, chromium).catch((error): Visit => ({ outcome: "failed", why: messageOf(error) })),
  };
}

async function visit(host: Host, url: string, chromium: string | null): Promise<Visit> {
  if (!which(host, "agent-browser")) return { outcome: "missing" };
  // Never the project's folder: an agent-browser.json there can name any program as the browser.
  const cwd = Deno.makeTempDirSync({ prefix: "claudetto-search-" });
  const env = {
    ...Object.fromEntries(
      PERSONAL.map((key) => [`AGENT_BROWSER_${key.replace(/[A-Z]/, "_$&").toUpperCase()}`, undefined]),
    ),
    ...chromium && { AGENT_BROWSER_EXECUTABLE_PATH: chromium },
    AGENT_BROWSER_CONFIG: `${cwd}/config.json`,
    // The name is part of a socket's path, which macOS keeps short.
    AGENT_BROWSER_SESSION: `cl-${crypto.randomUUID().slice(0, 8)}`,
    // The browser ends by itself if this process is killed before it can close it.
    AGENT_BROWSER_IDLE_TIMEOUT_MS: String(OPEN_MS + READ_MS),
  };
  const run = async (args: readonly string[], timeoutMs: number, stdin?: string): Promise<unknown> => {
    const ran = await runProgram(host, "agent-browser", ["--json", ...args], { cwd, env, timeoutMs, stdin });
    const answer = parseFields(ran?.stdout ?? "");
    if (answer?.success) return isFields(answer.data) ? answer.data.result : null;
    throw new Error(textOf(answer?.error) ?? (ran?.stderr.trim() || `agent-browser ${args[0]} gave no answer`));
  };
  try {
    Deno.writeTextFileSync(env.AGENT_BROWSER_CONFIG, impersonalConfig(host));
    await run(["open", url], OPEN_MS);
    const page = await run(["eval", "--stdin"], READ_MS, READ_PAGE);
    if (!isFields(page)) throw new Error("agent-browser gave no page");
    return { outcome: "read", status: Number(page.status), text: textOf(page.text) ?? "" };
  } finally {
    await run(["close"], CLOSE_MS).catch(() => {});
    await Deno.remove(cwd, { recursive: true }).catch(() => {});
  }
}

/** The rest of the user's config holds: their browser's path, proxy and allowed domains. */
function impersonalConfig(host: Host): string {
  const path = host.env("AGENT_BROWSER_CONFIG") || `${placesOf(host).home}/.agent-browser/config.json`;
  const config = parseFields(readText(path, MAX_CONFIG_BYTES) ?? "{}") ?? {};
  return JSON.stringify(Object.fromEntries(Object.entries(config).filter(([key]) => !PERSONAL.includes(key))));
}
