/** Where a `git commit` or `gh pr create` gets its text from. */
import type { Call, Word } from "./shell/script.ts";

export interface Message {
  readonly kind: "commit" | "pr";
  readonly call: Call;
  /** The values of its `-m` or `--body` options. */
  readonly given: readonly Word[];
  /** Its stdin, when it reads its text from there. */
  readonly piped: Word | null;
}

const FORMS = {
  commit: { text: ["-m", "--message"], file: ["-F", "--file"], other: ["-C", "-c", "-t", "--author", "--trailer"] },
  pr: { text: ["-b", "--body"], file: ["-F", "--body-file"], other: ["-t", "--title", "-B", "--base", "-H", "--head"] },
} as const;

/** What `cat` reads, where a word is its output, as in `"$(cat <<'EOF' …)"`. Otherwise the word itself. */
export function behindCat(word: Word | null, calls: readonly Call[]): Word | null {
  const { start = 0, end = 0 } = word?.span ?? {};
  const cat = calls.find(({ program, span }) => program === "cat" && span && span.start > start && span.end < end);
  return cat?.stdin ?? word;
}

/** The messages of the calls that stand in the command itself, and so can be rewritten. */
export function messagesOf(calls: readonly Call[]): Message[] {
  return calls.flatMap((call) => {
    const kind = call.is("git", "commit") ? "commit" : call.is("gh", "pr", "create") ? "pr" : null;
    if (!kind || !call.span || call.remote) return [];
    const { text, file, other } = FORMS[kind];
    const args = call.parse([...text, ...file, ...other]);
    if (args.has("--help", "--dry-run")) return [];
    return [{
      kind,
      call,
      given: args.values(...text),
      piped: args.values(...file).at(-1)?.text === "-" ? call.stdin : null,
    }];
  });
}
