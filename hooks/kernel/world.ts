/**
 * The one seam between handlers and the outside. Each call of a port becomes a request to a source: the real
 * adapters in a hook, or a case's recorded facts in the lab.
 */
import type { ClockPort, EnvPort } from "./ports/env.ts";
import type { FilesPort } from "./ports/files.ts";
import type { GitPort } from "./ports/git.ts";
import { STORE_WRITES, type StorePort } from "./ports/store.ts";
import type { TranscriptPort } from "./ports/transcript.ts";

export interface World {
  readonly env: EnvPort;
  readonly clock: ClockPort;
  readonly files: FilesPort;
  readonly store: StorePort;
  readonly git: GitPort;
  readonly transcript: TranscriptPort;
  /** A port that a slice declares for itself. */
  use<T>(port: Port<T>): T;
}

/** The process as adapters see it, so that one process can serve more than one environment. */
export interface Host {
  env(name: string): string | undefined;
  /** Every variable, for a child process. */
  environment(): Record<string, string>;
}

/** A port's methods take and give JSON values, with null for "none", so that a case can record them. */
export interface Port<T = unknown> {
  readonly name: string;
  /** Its methods that change something. They run at each call, while a fact is read once per event. */
  readonly effects?: readonly string[];
  /** Its methods that use the network, which a dry run leaves out. */
  readonly online?: readonly string[];
  /** Loads the adapter, whose default export makes the port. All methods of such a port return promises. */
  readonly load?: () => Promise<{ default(host: Host): T }>;
}

export interface Request {
  readonly port: Port;
  readonly method: string;
  readonly args: readonly unknown[];
}

export type Source = (request: Request) => unknown;

const CORE: Readonly<Record<Exclude<keyof World, "use">, Port>> = {
  env: { name: "env" },
  clock: { name: "clock" },
  files: { name: "files", effects: ["write", "remove"] },
  store: { name: "store", effects: [...STORE_WRITES, "records", "get", "list", "fault"] },
  git: { name: "git" },
  transcript: { name: "transcript" },
};

/** The world whose every request `source` answers. */
export function worldOver(source: Source): World {
  const use = <T>(port: Port<T>): T =>
    new Proxy({}, {
      // Without a `then`, a port can be returned from an async function.
      get: (_, method: string) =>
        method === "then" ? undefined : (...args: unknown[]) => source({ port, method, args }),
    }) as T;
  return { ...Object.fromEntries(Object.values(CORE).map((port) => [port.name, use(port)])), use } as World;
}

/** Answers a request by calling the method of `target`. */
export function answerFrom(target: object, { method, args }: Request): unknown {
  return (target as Record<string, (...args: unknown[]) => unknown>)[method](...args);
}

export function isEffect({ port, method }: Request): boolean {
  return port.effects?.includes(method) ?? false;
}

/** A request as one line, such as `git.head /home/dev/project`. A case files its facts under these. */
export function factKey({ port, method, args }: Request): string {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  const words = given.map((arg) =>
    typeof arg === "string" && /^[^\s"]+$/.test(arg) ? arg : JSON.stringify(arg ?? null)
  );
  return [`${port.name}.${method}`, ...words].join(" ");
}

/** A source for one hook event: it reads each fact once, and a store that cannot be written stops no handler. */
export function forOneEvent(source: Source): Source {
  const known = new Map<string, unknown>();
  return (request) => {
    if (request.port === CORE.store && STORE_WRITES.includes(request.method)) {
      try {
        return source(request);
      } catch {
        // The user is told at session start. Saying a thing twice beats not saying it.
        return request.method === "claim" ? true : undefined;
      }
    }
    if (isEffect(request)) return source(request);
    const key = factKey(request);
    if (!known.has(key)) known.set(key, source(request));
    return known.get(key);
  };
}

/** A source like `source`, with `store` in place of its store. */
export function withStore(source: Source, store: StorePort): Source {
  return (request) => request.port === CORE.store ? answerFrom(store, request) : source(request);
}
