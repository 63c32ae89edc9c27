import type { StorePort } from "../../kernel/ports/store.ts";

/** Random values of this installation, for exports. Neither leaves the machine as it is. */
export interface Identity {
  salt: string;
  contributor: string;
}

const LOG = "eta/identity";

/** Made on first use. It is a log whose first line counts, so that two commands at once agree on one. */
export function identityOf(store: StorePort): Identity {
  const read = (): Identity | undefined => store.records<Identity>(LOG).records[0];
  const known = read();
  if (known) return known;
  const fresh = { salt: crypto.randomUUID(), contributor: crypto.randomUUID() };
  store.append(LOG, fresh);
  return read() ?? fresh;
}
