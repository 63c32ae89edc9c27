/** A longer text is left as it is. */
export const MAX_TEXT_CHARS = 1_000_000;
/** So is a longer paragraph, since reading inline Markdown can take quadratic time. */
export const MAX_PARAGRAPH_CHARS = 20_000;
