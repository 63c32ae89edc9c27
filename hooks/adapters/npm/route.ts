/** Where a package's page is, and which credentials may go there. */
import type { Layer } from "./layers.ts";
import { credentialPrefix, type Settings } from "./settings_files.ts";

const PUBLIC_REGISTRY = "https://registry.npmjs.org/";
const VARIABLE = /\$\{([^${}?:-]+)(\?|:?-[^}]*)?\}/g;

export interface Route {
  /** As the settings spell it. It is no URL when it holds a variable that was not expanded. */
  readonly registry: string;
  readonly authorization?: string;
  /** The project has credentials for this registry that were held back, so a 404 may only mean "not for you". */
  readonly withheld: boolean;
}

export interface Routing {
  route(name: string): Route;
  /** A setting from the user, or from a trusted project. */
  setting(key: string): string | undefined;
}

export function routingOver(
  layers: readonly Layer[],
  trusted: boolean,
  env: (name: string) => string | undefined,
): Routing {
  const expand = (text: string): string =>
    text.replace(VARIABLE, (whole, name, fallback) => env(name) ?? fallback?.replace(/^(\?|:?-)/, "") ?? whole);
  const mayUse = ({ origin }: Layer): boolean => origin === "user" || (origin === "project" && trusted);
  // A variable in a stranger's file could put one of the user's secrets into an address.
  const all = layers.map((layer) => {
    const entries = Object.entries(layer.settings).map((entry) => mayUse(layer) ? entry.map(expand) : entry);
    return { ...layer, settings: Object.fromEntries(entries) as Settings };
  });
  const usable = all.filter(mayUse);
  const first = (from: readonly Layer[], key: string): string | undefined =>
    from.find(({ settings }) => settings[key])?.settings[key];

  function route(name: string): Route {
    const scope = name.startsWith("@") ? name.split("/")[0] : "";
    const registry = (scope && first(all, `${scope}:registry`)) || first(all, "registry") || PUBLIC_REGISTRY;
    const credentials = (from: readonly Layer[]): string | undefined =>
      from.map(({ settings }) => authorizationFor(registry, scope, settings)).find(Boolean);
    // A project must not get a token sent in the clear by turning its registry's https into http.
    const exposed = /^http:/i.test(registry) &&
      !/^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/.test(registry) &&
      !usable.some(({ settings }) => Object.values(settings).includes(registry));
    const authorization = exposed ? undefined : credentials(usable);
    return { registry, authorization, withheld: !authorization && credentials(all) !== undefined };
  }
  return { route, setting: (key) => first(usable, key) };
}

/** The header for a registry from one file: by the longest address that it lies under, as npm matches them. */
function authorizationFor(registry: string, scope: string, settings: Settings): string | undefined {
  if (!URL.canParse(registry)) return;
  const { host, pathname } = new URL(registry);
  const parts = pathname.split("/").filter(Boolean);
  const prefixes = [...parts.keys(), parts.length].reverse()
    .flatMap((length) => ["/:", ":"].map((end) => [`//${host}`, ...parts.slice(0, length)].join("/") + end));
  // Credentials that name no address belong to the registry of their own file.
  if (credentialPrefix(settings.registry ?? PUBLIC_REGISTRY) === credentialPrefix(registry)) {
    prefixes.push(`${scope}:`, "");
  }
  for (const prefix of prefixes) {
    const [token, auth, user, password] = ["_authToken", "_auth", "username", "_password"].map((key) =>
      settings[prefix + key]
    );
    if (token) return `Bearer ${token}`;
    if (auth) return `Basic ${auth}`;
    if (user && password) return `Basic ${btoa(`${user}:${/^[\w+/]+=*$/.test(password) ? atob(password) : password}`)}`;
  }
}
