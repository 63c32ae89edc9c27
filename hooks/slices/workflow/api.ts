/** What other slices may know of the workflow. */
import type { Hook } from "../../kernel/hook.ts";

export function wantedName({ session }: Hook): string {
  return `${session}/workflow/wanted-changelog`;
}

/** The real path of the changelog in which a blocked stop of this session asked for an entry, if one did. */
export function wantedChangelog(hook: Hook): string | null {
  return hook.world.store.get<string>(wantedName(hook));
}
