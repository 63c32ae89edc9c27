/** What the user has chosen through commands and prompts. These hold for all projects. */
import type { StorePort } from "../../kernel/ports/store.ts";

/** Null while the user has never said. */
export function autoEta(store: StorePort): boolean | null {
  return store.get<boolean>("eta/auto");
}

export function setAutoEta(store: StorePort, on: boolean): void {
  store.put("eta/auto", on);
}
