/** State files for the workflow's tests. */

export const STATE = ".claude/local/state.md";
export const ALL_TICKED = ["[x] Code review loop", "[x] Simplified", "[x] Verified"];
export const TWO_OPEN = ["[x] Code review loop", "[ ] Simplified", "[ ] Verified (tests/lint/types)"];

/** A state file whose checklist starts on line 11. */
export function stateText(items: readonly string[], command = "/new-feature csv-export"): string {
  return `## Workflow

| Field     | Value          |
| --------- | -------------- |
| Command   | ${command} |
| Phase     | 5 - Quality    |
| Next step | Run the review |

### Checklist

${items.map((item) => `- ${item}\n`).join("")}
## State

### Now

Quoting cells.

## Blockers
`;
}
