/** A mark is a standing fact about a session: announced once, and kept for the status line until it clears. */
import { type Finding, notice } from "./finding.ts";
import type { Hook } from "./hook.ts";
import type { StorePort } from "./ports/store.ts";
import { storeKey } from "./store.ts";

/** Stores a mark. Gives it back with its notice when it is news, and nothing when it is not. */
export function applyMark(found: Finding & { kind: "mark" }, { world, session }: Hook): Finding[] {
  const name = `${session}/marks/${storeKey(found.name)}`;
  if (world.store.get<string>(name) === found.text) return [];
  if (found.text === null) {
    world.store.remove(name);
    return [found];
  }
  world.store.put(name, found.text);
  return [found, notice(found.rule ? `${found.text} (claudetto ${found.rule})` : found.text)];
}

/** The texts of a session's marks. */
export function marksOf(store: StorePort, session: string): string[] {
  return store.list(`${session}/marks`).flatMap((name) => store.get<string>(`${session}/marks/${name}`) ?? []);
}
