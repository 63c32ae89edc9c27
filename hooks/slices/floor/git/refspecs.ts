/** What a `git push` says that it will do. */
import { literal, wordFrom } from "../../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";

export interface Update {
  /** Null for a deletion. */
  readonly source: string | null;
  /** A branch's short name, or any other ref's full one. */
  readonly destination: Word;
  /** A lease holds only while the remote is as it was last fetched. */
  readonly force: "plain" | "lease" | null;
}

export interface Push {
  readonly remote: string | null;
  readonly force: Update["force"];
  readonly updates: readonly Update[];
}

/** Null for a dry run. */
export function pushOf(git: Call): Push | null {
  const { has, operands: [, remote, ...specs] } = git.parse([
    "-o",
    "--push-option",
    "--repo",
    "--receive-pack",
    "--exec",
  ]);
  if (has("-n", "--dry-run")) return null;
  const force = has("-f", "--force") ? "plain" : has("--force-with-lease") ? "lease" : null;
  const updates = specs.map((spec): Update => {
    const [, plus, source, named] = /^(\+?)(?:([^:]*):)?(.*)$/s.exec(spec.text)!;
    const start = spec.text.length - named.replace(/^(refs\/)?heads\//, "").length;
    return {
      source: has("-d", "--delete") || source === "" && named !== "" ? null : source ?? named,
      destination: start <= spec.pieces[0].length ? wordFrom(spec, start) : literal(spec.text.slice(start)),
      force: plus ? "plain" : force,
    };
  });
  return { remote: remote?.text ?? null, force, updates };
}
