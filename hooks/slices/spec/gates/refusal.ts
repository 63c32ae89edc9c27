import { oneLine } from "../../../kernel/text.ts";
import { MAX_FAULTS_SHOWN } from "../limits.ts";

/** Faults or files as indented lines. */
export function listed(items: readonly string[]): string {
  const more = items.length - MAX_FAULTS_SHOWN;
  return [...items.slice(0, MAX_FAULTS_SHOWN), ...more > 0 ? [`and ${more} more`] : []]
    .map((item) => `\n  ${oneLine(item, 500)}`).join("");
}

/** A move that its gate does not let through. It gives the reason, and the next legal step. */
export class Refusal extends Error {
  constructor(action: string, reason: string, next: string, details: readonly string[] = []) {
    super(`Cannot ${action}: ${reason}${details.length > 0 ? `:${listed(details)}` : "."}\nNext: ${next}`);
  }
}
