/** A world that can be looked at, but in which nothing changes and no server is asked. */
import { memoryStore } from "./memory_store.ts";
import type { StorePort } from "./ports/store.ts";
import { forOneEvent, isEffect, type Request, type Source, withStore } from "./world.ts";

/** What a guard is told in place of a server's answer. */
export const OFFLINE = "a dry run asks no server without --online";

export function isOnline({ port, method }: Request): boolean {
  return port.online?.includes(method) ?? false;
}

/** A source that reads each fact of `real` once. It sees the values of the store `beneath`, and changes none. */
export function dryRun(real: Source, beneath: StorePort, online: boolean): Source {
  const guarded: Source = (request) => {
    if (!online && isOnline(request)) return Promise.reject(new Error(OFFLINE));
    if (!isEffect(request)) return real(request);
    return request.port.load ? Promise.resolve(null) : undefined;
  };
  return forOneEvent(withStore(guarded, memoryStore(beneath)));
}
