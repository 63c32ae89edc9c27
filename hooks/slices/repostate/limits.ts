/** One deadline for all the names of a command. */
export const REGISTRY_DEADLINE_MS = 4_000;
/** A command that adds more unknown names asks. */
export const MAX_NAMES = 64;
