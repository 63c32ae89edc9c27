/** What other guards share with the floor. Each part loads only when it is used. */
import { lazy } from "../../kernel/slice.ts";

export { callsWithInlineCode } from "./file_categories.ts";

/** The paths that an absolute glob matches. */
export const pathsOf = lazy(() => import("./selection.ts"), "expandGlob");

/** Whether a path is throwaway space. */
export const isScratchPath = lazy(() => import("./places.ts"), "isScratch");
