/** A larger file is most likely generated, and is left alone. */
export const MAX_FORMATTED_BYTES = 2_000_000;
