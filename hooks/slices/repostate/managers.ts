import type { Call } from "../../kernel/shell/script.ts";

export type Manager = "npm" | "pnpm" | "yarn" | "bun";

/** The subcommands that add a package, with npm's aliases and accepted misspellings. */
export const ADD_VERBS: Readonly<Record<Manager, RegExp>> = {
  npm: /^(add|i|in|ins|inst|insta|install?|isnt|isnta|isntall?|it|install-test)$/,
  pnpm: /^(add|install|i)$/,
  yarn: /^add$/,
  bun: /^(add|a|install|i)$/,
};

export function managerOf({ program }: Call): Manager | undefined {
  const name = program.replace(/\.cmd$/, "").replace("yarnpkg", "yarn");
  return Object.hasOwn(ADD_VERBS, name) ? name as Manager : undefined;
}

/** A cheap first look. A remote call's registry is set on the other machine. */
export function mayAddPackages(call: Call): boolean {
  const manager = managerOf(call);
  return manager !== undefined && !call.remote &&
    call.args.slice(0, -1).some(({ text }) => ADD_VERBS[manager].test(text));
}
