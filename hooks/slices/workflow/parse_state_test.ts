import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { LineError } from "../../kernel/line_error.ts";
import { MAX_STATE_BYTES } from "./limits.ts";
import { entriesIn, withEntries } from "./migrate.ts";
import { parseState } from "./parse_state.ts";
import { template } from "./template.ts";

const CLEAN = stateText(TWO_OPEN);
const gist = (text) => {
  const { command, phase, nextStep, active, items } = parseState(text);
  return [command, phase, nextStep, active, items.map(({ text, ticked }) => [text.replaceAll("*", ""), ticked])];
};
const GIST = ["/new-feature csv-export", "5 - Quality", "Run the review", true, [
  ["Code review loop", true],
  ["Simplified", false],
  ["Verified (tests/lint/types)", false],
]];
const DECOY = "## Workflow\n\n| Command | none |\n\n- [x] Simplified\n";

/** Ways of typing or saving the file that change nothing. */
const HABITS = {
  "stars for bullets": (text) => text.replace(/^- /gm, "* "),
  "a numbered list": (text) => text.replace(/^- /gm, "1. "),
  "a capital X": (text) => text.replaceAll("[x]", "[X]"),
  "loose boxes": (text) => text.replace("[x]", "[x ]").replace("[ ]", "[]"),
  "no blank after a bullet": (text) => text.replace("- [x]", "-[x]"),
  "bold markers": (text) => text.replace("] Simplified", "] **Simplified**"),
  "other letter case": (text) =>
    text.replace("| Command", "| COMMAND").replace(/Workflow|Checklist|Next step/g, (word) => word.toLowerCase()),
  "no padding": (text) => text.replace(/ *\| */g, "|"),
  "a command in code marks": (text) => text.replace(/\/new-feature csv-export(?!`)/, "`$&`"),
  "no blank lines": (text) => text.replace(/\n+/g, "\n"),
  "a blank line after each": (text) => text.replaceAll("\n", "\n\n"),
  "no header": (text) => text.replace(/^.*(Field|---).*\n/gm, ""),
  "trailing blanks": (text) => text.replaceAll("\n", " \t\n"),
  "a title": (text) => `# State of the work\n\n${text}`,
  "an earlier example in a fence": (text) => `\`\`\`markdown\n${DECOY}\`\`\`\n\n${text}`,
  "an earlier example in a comment": (text) => `<!--\n${DECOY}-->\n\n${text}`,
  "a second section": (text) => `${text}\n${DECOY}`,
  "a later checklist": (text) => text.replace("## State\n", "### Old\n\n- [x] Simplified\n\n## State\n"),
  "a comment in an item": (text) => text.replace("review loop", "review loop <!-- two rounds -->"),
  "a decorated heading": (text) => text.replace(/## (Workflow)(?=\s+\|)/, "## 🚦 $1:"),
};
const ALONE = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "non-breaking spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "an indented checklist": (text) => text.replace(/^- /gm, "    - "),
  "a nested checklist": (text) => text.replace("- [x]", "- Quality\n- [x]").replace(/^- \[/gm, "\t- ["),
  "an underlined heading": (text) => text.replace("## Workflow", "Workflow\n--------"),
  "no Checklist heading": (text) => text.replace("### Checklist", "**Checklist**"),
  "lines for rows": (text) =>
    text.replace(/^.*(Field|---).*\n/gm, "").replace(/^\| (.*?) +\| (.*?) +\|/gm, "- **$1:** $2"),
  "no outer pipes": (text) => text.replace(/^\| | *\|$/gm, ""),
  "a third column": (text) => text.replace(/\|$/gm, "| --- |"),
  "a fence inside an item": (text) => text.replace("loop\n", "loop\n  ```\n  - [x] Simplified\n  ```\n"),
  "a comment across items": (text) => text.replace("loop\n", "loop\n<!--\n- [x] Simplified\n\n- [x] Verified\n-->\n"),
  "a comment that opens in an item": (text) =>
    text.replace("loop\n", "loop <!--\n- [x] Simplified\n- [x] Verified -->\n"),
  "a quotation": (text) => text.replace("## State", "> - [x] Simplified\n\n## State"),
  "front matter": (text) => `---\ntitle: state\n---\n${text}`,
};

Deno.test("a state file reads the same however it was typed or saved", () => {
  assert.deepEqual(gist(CLEAN), GIST);
  for (const [name, retype] of Object.entries({ ...HABITS, ...ALONE })) {
    assert.notEqual(retype(CLEAN), CLEAN, name);
    assert.deepEqual([name, gist(retype(CLEAN))], [name, GIST]);
  }
});

Deno.test("those habits combine, and each item keeps its true line", async () => {
  await fc.assert(
    fc.property(fc.subarray(Object.keys(HABITS)), (names) => {
      const text = names.reduce((text, name) => HABITS[name](text), CLEAN).replaceAll("\n", "\r\n");
      assert.deepEqual(gist(text), GIST);
      for (const item of parseState(text).items) assert.ok(text.split("\n")[item.line - 1].includes(item.text));
    }),
    { seed: 4, numRuns: 300 },
  );
});

Deno.test("a value keeps its quotes and pipes", () => {
  for (const value of [`/fix "Bob's bug"`, "npm test | tail", "a: b"]) {
    assert.equal(parseState(stateText([], value)).command, value);
  }
  assert.equal(parseState(stateText([], "a \\| b")).command, "a | b");
});

Deno.test("these have no active workflow", () => {
  const idle = ["", "none", "None", "-", "—", "`none`", "_none_"].map((command) => stateText(TWO_OPEN, command));
  const others = [
    "",
    "# Notes\n",
    "## Workflow\n",
    "## Workflow\n\nNone at present.\n",
    CLEAN.replace("Workflow", "Workflow history"),
  ];
  for (const text of [...idle, ...others, template([])]) assert.equal(parseState(text).active, false, text);
});

Deno.test("what cannot be understood names its line", () => {
  for (
    const [text, line, message] of [
      [CLEAN.replace("Command", "Comand"), 3, /no `\| Command/],
      [CLEAN.replace("| Phase", "| Command | none |\n| Phase"), 6, /contradicts the one on line 5/],
      [CLEAN.replace("## Workflow", "Notes\n\n# Workflow"), 3, /must be `## Workflow`/],
      [CLEAN.replace("## Workflow", "##Workflow"), 1, /must be `## Workflow`/],
      [`Notes\n\n\`\`\`\n${CLEAN}`, 3, /code fence is never closed/],
      [CLEAN.replace("### Checklist", "<!-- later"), 9, /comment is never closed/],
      [
        CLEAN.replace("- [ ] Simplified", "<<<<<<< HEAD\n- [x] Simplified\n=======\n- [ ] Simplified\n>>>>>>> main"),
        12,
        /merge conflict/,
      ],
      [[...CLEAN].join("\0"), 1, /not UTF-8/],
      [`${CLEAN}${"> ".repeat(5000)}x`, 22, /nested too deeply/],
    ]
  ) {
    assert.throws(
      () => parseState(text),
      (error) => (assert.match(error.message, message), assert.equal(error.line, line), true),
    );
  }
});

Deno.test("any text is read, or refused with a line", async () => {
  const piece = fc.constantFrom(
    ...CLEAN.split(/(?<=\n)/),
    "```\n",
    "<!--",
    "-->",
    "|",
    "  ",
    "\t",
    "> ",
    "- ",
    "[",
    "\r",
    "===\n",
    "<div>\n",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      try {
        parseState(pieces.join(""));
      } catch (error) {
        return error instanceof LineError && error.line >= 1;
      }
    }),
    { seed: 4, numRuns: 1000 },
  );
});

Deno.test("a file at the size limit is read to its end", () => {
  const notes = "- A note on `code` and **more**.\n".repeat(MAX_STATE_BYTES / 34);
  assert.equal(parseState(`${notes}\n${CLEAN}`).items[2].line, notes.split("\n").length + 13);
});

Deno.test("migration adds each entry to its own section, as it was written", () => {
  const entries = entriesIn(
    "# CONTINUITY\r\n\r\n## Goal\r\n\r\nShip.\r\n\r\n## State\r\n\r\n### Done (recent)\r\n\r\n- One\r\n  - Nested\r\n\r\n" +
      "### Now\r\n\r\n```\r\n### Next\r\n```\r\n\r\n### Next steps\r\n\r\n- Three\r\n\r\n---\r\n\r\n## Key decisions\r\n\r\n- No\r\n",
  );
  assert.deepEqual([...entries], [["Done", "- One\n  - Nested"], ["Now", "```\n### Next\n```"], ["Next", "- Three"]]);
  const merged = withEntries(CLEAN, entries);
  assert.deepEqual(gist(merged), GIST);
  assert.deepEqual([...entriesIn(merged)].map(([, text]) => text.replace(/\n\n<!--.*/, "")), [
    "- One\n  - Nested",
    "Quoting cells.\n\n```\n### Next\n```",
    "- Three",
  ]);
});
