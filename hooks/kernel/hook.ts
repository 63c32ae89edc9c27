import type { EventName, Payload } from "./events.ts";
import type { Finding } from "./finding.ts";
import type { Scope } from "./scope.ts";
import type { Script } from "./shell/script.ts";

/** One rule's look at one subject. */
export interface Watch {
  readonly rule: string;
  readonly slice: string;
  /** Missing until the rule has decided. */
  findings?: readonly Finding[];
  fired: boolean;
}

/** All that a handler gets. It reaches the outside through `world` alone. */
export interface Hook<E extends EventName = EventName> extends Scope {
  /** The payload, with the tool input as earlier phases rewrote it. */
  readonly event: Payload<E>;
  /** The name of the handler's slice. */
  readonly slice: string;
  /** The store folder of this session, to put before a name. */
  readonly session: string;
  /** What the earlier phases found. */
  readonly findings: readonly Finding[];
  /** Kept by `judge`, so that a late rule can be named and the lab can tell which rules were consulted. */
  readonly watches: Watch[];
  /** What a Bash or PowerShell call would run, read once for all slices. Empty for any other event. */
  script(): Promise<Script>;
}
