import type { Category } from "./category.ts";

/** The categories about git, secrets, the system and remote services. */
export const CATEGORIES: readonly Category[] = [];
