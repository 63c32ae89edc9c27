import type { Category } from "./category.ts";

/** The categories about deleted and overwritten files. */
export const FILE_CATEGORIES: readonly Category[] = [];
