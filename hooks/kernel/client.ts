/** The Claude Code release that the end-to-end tests run, and that the hook contracts were measured on. */
export const TESTED_CLIENT = "2.1.358";
