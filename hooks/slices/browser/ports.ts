import type { Port } from "../../kernel/world.ts";

export type Visit =
  | { readonly outcome: "read"; readonly status: number; readonly text: string }
  | { readonly outcome: "missing" }
  | { readonly outcome: "failed"; readonly why: string };

export interface Browser {
  /** Reads a page in a private session. `chromium` replaces the browser that agent-browser would choose. */
  visit(url: string, chromium: string | null): Promise<Visit>;
}

export const BROWSER: Port<Browser> = {
  name: "browser",
  online: ["visit"],
  load: () => import("../../adapters/browser.ts"),
};
