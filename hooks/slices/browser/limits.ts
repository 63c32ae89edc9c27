export const OPEN_MS = 30_000;
export const READ_MS = 15_000;
export const CLOSE_MS = 10_000;
export const GUIDE_MS = 15_000;
export const MAX_GUIDE_CHARS = 40_000;
/** With its label, this fits in a hook's answer. */
export const MAX_PAGE_CHARS = 9_300;
export const MAX_QUERY_CHARS = 2_000;
/** Of the allowed domains, and of the blocked ones. */
export const MAX_DOMAINS = 10;
/** A page of results is longer than this, so a word such as "captcha" in it is a result. */
export const BOT_CHECK_CHARS = 1_000;
