/** Each package manager's settings file, read into the keys that `.npmrc` uses. */
import { parse as parseIni } from "ini";
import { MAX_CONFIG_BYTES } from "../../kernel/limits.ts";
import { type Fields, isFields } from "../../kernel/values.ts";
import { readText } from "../disk.ts";
import { readYaml } from "./known.ts";

/** Such as `registry`, `@acme:registry` and `//host/path/:_authToken`. Variables are not yet expanded. */
export type Settings = Readonly<Record<string, string>>;

/** A registry's address as credentials are filed under it. */
export function credentialPrefix(url: string): string {
  return url.replace(/^https?:/i, "").replace(/\/*$/, "/");
}

function strings(entries: readonly (readonly [string, unknown])[]): Settings {
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string")) as Settings;
}

function entriesOf(value: unknown): [string, unknown][] {
  return isFields(value) ? Object.entries(value) : [];
}

export function npmrc(path: string): Settings {
  return strings(Object.entries(parseIni(readText(path, MAX_CONFIG_BYTES) ?? "")));
}

/** Yarn 1's file has lines of `"key" "value"`. */
export function yarnrc(path: string): Settings {
  const lines = (readText(path, MAX_CONFIG_BYTES) ?? "").matchAll(/^"?(?:--)?([^\s"#]+)"? +"?([^\s"]+)/gm);
  return strings(Array.from(lines, ([, key, value]) => [key, value]));
}

interface Registry {
  readonly url?: unknown;
  readonly token?: unknown;
  readonly login?: unknown;
}

/** The entries of the default registry (`scope` empty) or a scope's. Credentials are bound to its address. */
function registryEntries(scope: string, { url, token, login }: Registry): [string, unknown][] {
  const prefix = typeof url === "string" ? `${credentialPrefix(url)}:` : scope && `@${scope}:`;
  const basic = typeof login === "string" && login.includes(":") ? btoa(login) : login;
  return [[scope ? `@${scope}:registry` : "registry", url], [`${prefix}_authToken`, token], [`${prefix}_auth`, basic]];
}

export async function yarnrcYml(path: string): Promise<Settings> {
  const file = await readYaml(path);
  const registry = (value: unknown, url?: string): Registry => {
    const fields = isFields(value) ? value : {};
    return { url: url ?? fields.npmRegistryServer, token: fields.npmAuthToken, login: fields.npmAuthIdent };
  };
  return strings([
    ...registryEntries("", registry(file)),
    ...entriesOf(file.npmScopes).flatMap(([scope, value]) => registryEntries(scope, registry(value))),
    ...entriesOf(file.npmRegistries).flatMap(([url, value]) => registryEntries("", registry(value, url)).slice(1)),
  ]);
}

export async function pnpmWorkspace(path: string): Promise<Settings> {
  const { registry, registries } = await readYaml(path);
  const named = entriesOf(registries).map(([name, url]) =>
    [name === "default" ? "registry" : `${name}:registry`, url] as const
  );
  return strings([["registry", registry], ...named]);
}

export async function bunfig(path: string): Promise<Settings> {
  const text = readText(path, MAX_CONFIG_BYTES);
  if (text === null) return {};
  const install = (await import("smol-toml")).parse(text.replace(/\$(\w+)/g, "$${$1}")).install as Fields | undefined;
  const registry = (value: unknown): Registry =>
    isFields(value) ? { ...value, login: value.username && `${value.username}:${value.password}` } : { url: value };
  return strings([
    ...registryEntries("", registry(install?.registry)),
    ...entriesOf(install?.scopes).flatMap(([scope, value]) =>
      registryEntries(scope.replace(/^@/, ""), registry(value))
    ),
  ]);
}
