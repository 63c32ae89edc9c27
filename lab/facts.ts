/** Sources that write the world's answers down, and that play them back. */
import type { StorePort } from "../hooks/kernel/ports/store.ts";
import { isFields, messageOf } from "../hooks/kernel/values.ts";
import { answerFrom, factKey, isEffect, type Request, type Source } from "../hooks/kernel/world.ts";
import type { Facts } from "./case.ts";

/** Gives each request its key. A repeated effect gets `#2`, `#3`…, since it may have another result each time. */
function keying(): (request: Request) => string {
  const calls = new Map<string, number>();
  return (request) => {
    // What is written to the store is no part of the question.
    const writes = request.port.name === "store" && request.method !== "records";
    const key = factKey(writes ? { ...request, args: request.args.slice(0, 1) } : request);
    const call = isEffect(request) ? (calls.get(key) ?? 0) + 1 : 1;
    calls.set(key, call);
    return call > 1 ? `${key} #${call}` : key;
  };
}

/** Whether a store's answer is what an empty one would have said. */
function saysNothing(result: unknown): boolean {
  // Past its end a log gives no records either, but its offset shows that it is not empty.
  const isLog = isFields(result) && Object.keys(result).join() === "records,offset,skipped";
  const list = isLog && result.offset === 0 ? result.records : result;
  return result === null || result === undefined || (Array.isArray(list) && list.length === 0);
}

/** A source like `source` that writes each answer into `facts`. */
export function recording(source: Source, facts: Record<string, unknown>): Source {
  const keyOf = keying();
  return (request) => {
    const key = keyOf(request);
    const keep = (result: unknown): unknown => {
      const obvious = request.port.name === "store" && (saysNothing(result) || (request.method === "claim" && result));
      if (!obvious) facts[key] = JSON.parse(JSON.stringify(result ?? null));
      return result;
    };
    const fail = (error: unknown): never => {
      facts[key] = { $throws: messageOf(error) };
      throw error;
    };
    try {
      const result = source(request);
      return result instanceof Promise ? result.then(keep, fail) : keep(result);
    } catch (error) {
      return fail(error);
    }
  };
}

function isAsync({ port, method }: Request): boolean {
  return port.load !== undefined || port.name === "git" || port.name === "transcript" || method === "projectId";
}

/** A source that answers from `facts`, and asks `otherwise` for what they lack. */
export function stating(facts: Facts, otherwise: (request: Request, key: string) => unknown): Source {
  const keyOf = keying();
  return (request) => {
    const key = keyOf(request);
    const answer = (): unknown => {
      if (!Object.hasOwn(facts, key)) return otherwise(request, key);
      const fact = facts[key];
      if (isFields(fact) && "$throws" in fact) throw new Error(String(fact.$throws));
      return typeof fact === "object" ? JSON.parse(JSON.stringify(fact)) : fact;
    };
    return isAsync(request) ? Promise.resolve().then(answer) : answer();
  };
}

/** A source with no world behind it. It adds each fact that it lacks to `missing`, even if a handler hides the error. */
export function replaying(facts: Facts, store: StorePort, missing: Set<string>): Source {
  return stating(facts, (request, key) => {
    if (request.port.name === "store") return answerFrom(store, request);
    missing.add(key);
    throw new Error(`the case lacks the fact ${key}`);
  });
}
