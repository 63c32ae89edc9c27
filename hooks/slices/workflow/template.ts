import type { Gate } from "./gates.ts";

/** A state file with no active workflow. */
export function template(gates: readonly Gate[]): string {
  const listed = (required: boolean): string[] =>
    gates.filter((gate) => gate.required === required).map(({ marker }) => `- [ ] ${marker}\n`);
  const optional = listed(false);
  return `## Workflow

<!-- Set Command to start a workflow. Until it is "none" again, nothing ships while a gate is unticked. -->

| Field     | Value |
| --------- | ----- |
| Command   | none  |
| Phase     | -     |
| Next step | -     |

### Checklist

${listed(true).join("")}${optional.length > 0 ? `\n<!-- A gate too, once it is listed:\n${optional.join("")}-->\n` : ""}
## State

### Done

### Now

### Next

### Deferred

## Open Questions

## Blockers
`;
}
