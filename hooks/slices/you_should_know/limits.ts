export const MAX_INPUT_CHARS = 4_000;
export const MAX_OUTPUT_TOKENS = 120;
export const MAX_TOPIC_CHARS = 400;
export const TOPICS_SENT = 10;
export const HAIKU_TIMEOUT_MS = 5_000;
export const FORK_TIMEOUT_MS = 6_000;
