/** Asks an npm registry whether it has a package. */
import { MAX_FILE_BYTES } from "../../kernel/limits.ts";
import { messageOf } from "../../kernel/values.ts";
import type { Host } from "../../kernel/world.ts";
import type { Install, Lookup } from "../../slices/repostate/ports.ts";
import { readText } from "../disk.ts";
import { layersOf } from "./layers.ts";
import { type Route, type Routing, routingOver } from "./route.ts";

const MAX_REDIRECTS = 3;
const NEEDS_TRUST = "the project's registry settings are used in full only after `claudetto setup --trust`";

type Finding = Pick<Lookup, "exists" | "why">;

const unsure = (why: string): Finding => ({ exists: null, why });

export async function lookUp(
  host: Host,
  install: Install,
  names: readonly string[],
  trusted: boolean,
  deadlineMs: number,
): Promise<Lookup[]> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), deadlineMs);
  let client: Deno.HttpClient | undefined;
  try {
    const routing = routingOver(await layersOf(host, install), trusted, (name) => install.env[name] ?? host.env(name));
    client = clientFor(host, routing);
    return await Promise.all(names.map(async (name) => {
      const route = routing.route(name);
      const registry = URL.canParse(route.registry) ? new URL(route.registry).host : "the configured registry";
      const found = await request(route, name, { client, signal: deadline.signal }, trusted)
        .catch(() => unsure(deadline.signal.aborted ? `no answer in ${deadlineMs / 1000} s` : "it cannot be reached"));
      return { name, registry, ...found };
    }));
  } catch (error) {
    const why = `its settings cannot be read (${messageOf(error).split("\n")[0]})`;
    return names.map((name) => ({ name, registry: "the configured registry", ...unsure(why) }));
  } finally {
    clearTimeout(timer);
    client?.close();
  }
}

/** A client with the certificates and proxy that the package manager would use. */
function clientFor(host: Host, { setting }: Routing): Deno.HttpClient {
  const files = [setting("cafile"), host.env("NODE_EXTRA_CA_CERTS")];
  const proxy = setting("https-proxy") ?? setting("proxy");
  return Deno.createHttpClient({
    caCerts: files.flatMap((file) => (file && readText(file, MAX_FILE_BYTES)) || []),
    proxy: proxy && URL.canParse(proxy) ? { url: proxy } : undefined,
  });
}

async function request(
  { registry, authorization, withheld }: Route,
  name: string,
  init: RequestInit & { client?: Deno.HttpClient },
  trusted: boolean,
): Promise<Finding> {
  if (registry.includes("${")) return unsure(trusted ? "its address holds a variable that is not set" : NEEDS_TRUST);
  if (!/^https?:\/\//i.test(registry) || !URL.canParse(registry)) return unsure("its address is no URL");
  const headers = {
    accept: "application/vnd.npm.install-v1+json, application/json",
    ...authorization && { authorization },
  };
  let url = new URL(registry.replace(/\/*$/, "/") + name.replace("/", "%2f"));
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    // The status is the whole answer, and a package's page can run to many megabytes.
    await response.body?.cancel();
    const { status } = response;
    const location = status >= 300 && status < 400 && response.headers.get("location");
    if (response.ok) return { exists: true };
    if (withheld && status >= 400 && status < 500) return unsure(NEEDS_TRUST);
    if (status === 404 || status === 410) return { exists: false };
    if (status === 401 || status === 403) return unsure(`it wants a login (HTTP ${status})`);
    if (!location) return unsure(`it answered HTTP ${status}`);
    const next = new URL(location, url);
    if (next.origin !== url.origin) return unsure("it redirects to another host");
    url = next;
  }
  return unsure("it redirects too often");
}
