import assert from "node:assert/strict";
import { lackIn } from "./empty_answer.ts";

// Model-written and model-labelled.
const ANSWERS = {
  "is empty": ["", " \n", "...", "(no content)"],
  "is only an error message": [
    "API Error: 529 Overloaded",
    'API Error: 500 {"type":"error","error":{"type":"api_error","message":"Internal server error"}}',
    "API Error: Claude's response exceeded the 32000 output token maximum. To configure this, set the variable.",
    "<tool_use_error>File does not exist.</tool_use_error>",
    "Error: ENOENT: no such file or directory, open 'a.ts'",
    "Request timed out.",
    "Prompt is too long",
  ],
  "only announces work that is still to come": [
    "Let me look at the config first.",
    "I'll start by reading the tests.",
    "Now I’ll run the tests:",
    "Okay, I'm going to search the codebase. Then I will report back.",
    "Sure! I will now analyze the logs.",
    "Searching for the callers...",
    "Working on it.",
    "I understand the task. Let me check the files.",
  ],
  real: [
    "No matches.",
    "42",
    "Done.",
    "OK",
    "✅",
    "[]",
    "src/app.ts:12",
    "Error handling is missing in parse().",
    "API error handling lives in src/api.ts.",
    "Error: the migration cannot run because the database is read-only, so I changed nothing.",
    "I could not finish: the API returned 529 three times.",
    "The bug is in parse(). I'll fix it if you want.",
    "Let me know if you need more.",
    "I will not change that file, since it is generated.",
    "I'll summarize: three callers, all in src/.",
    "Running the tests gives 3 failures.",
    "Let me summarize.\n- a.ts is unused\n- b.ts is fine",
    "I'll need the database password to go on.",
    "I need to get write access to continue, which only the user can grant.",
  ],
};

Deno.test("an answer that delivers nothing is told from a real one", () => {
  for (const [label, answers] of Object.entries(ANSWERS)) {
    assert.deepEqual(answers.filter((answer) => (lackIn(answer) ?? "real") !== label), [], label);
  }
});
