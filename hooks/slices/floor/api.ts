/** What other guards share with the floor. Each part loads only when it is used. */
import { lazy } from "../../kernel/slice.ts";

export { callsWithInlineCode } from "./file_categories.ts";

/** The paths that an absolute glob matches. */
export const pathsOf = lazy(() => import("./selection.ts"), "expandGlob");

/** Whether a path is throwaway space. */
export const isScratchPath = lazy(() => import("./places.ts"), "isScratch");

/** The text of a file, or of a call's standard input, when the call's turn comes. */
export const textOf = lazy(() => import("./given_text.ts"), "textOf");
export const inputOf = lazy(() => import("./given_text.ts"), "inputOf");
