/** How many files and folders one delete or overwrite may have looked at. Past that, it asks. */
export const MAX_VISITED = 20_000;
/** How many lost files are enough to ask about. */
export const MAX_LOSSES = 100;
/** How many files of one new folder, and how many paths of one command, are remembered as the agent's own. */
export const MAX_MADE_FILES = 2_000;
export const MAX_MADE_PATHS = 64;
/** A larger file is not compared with the one that would replace it. */
export const MAX_COMPARED_BYTES = 1_000_000;
/** How many file and shell calls are followed in one piece of inline code. */
export const MAX_INLINE_CALLS = 200;
/** A branch or stash that changes more files than this is not compared with the work tree. */
export const MAX_COMPARED_FILES = 500;
/** How many past positions of a branch count as work that its owner has seen. */
export const MAX_REFLOG_ENTRIES = 200;
/** How many branches, tags or stashes of one call are looked at one by one. */
export const MAX_REFS = 40;
/** A larger SQL file or manifest is not read. */
export const MAX_GIVEN_BYTES = 1_000_000;
/** How many of a call's words, and how much of each, are matched against a table of actions. */
export const MAX_ACTION_WORDS = 100;
export const MAX_WORD_LENGTH = 200;
/** How many values of unknown options may come before a subcommand. */
export const MAX_LEADING_VALUES = 8;
/** How many calls a secret is followed through, and how many git calls may come before a guarded one. More are stopped. */
export const MAX_FOLLOWED_CALLS = 100;
/** How much of the start of a SQL statement says what it does. */
export const MAX_STATEMENT_LENGTH = 1_000;
/** How many git aliases may lead to one another. */
export const MAX_ALIAS_DEPTH = 3;
