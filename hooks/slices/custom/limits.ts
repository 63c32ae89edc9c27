export const MAX_MESSAGE_CHARS = 500;
