import { runProgram } from "../../adapters/process.ts";
import { command, type Group } from "../../kernel/command.ts";
import { clip, oneLine, printable } from "../../kernel/text.ts";
import { GUIDE_MS, MAX_GUIDE_CHARS } from "./limits.ts";
import { queryOf } from "./query.ts";
import { MISSING, searchFor } from "./search.ts";

const guide = command({
  async run({ host, terminal, world }): Promise<void> {
    const options = { cwd: world.env.places().home, timeoutMs: GUIDE_MS };
    const ran = await runProgram(host, "agent-browser", ["skills", "get", "core"], options);
    if (!ran) throw new Error(`Cannot show the guide: ${MISSING}`);
    if (ran.code !== 0) throw new Error(`Cannot show the guide: ${oneLine(ran.stderr || ran.stdout)}`);
    terminal.print(printable(clip(ran.stdout.trim(), MAX_GUIDE_CHARS)));
    if (ran.stdout.trim().length <= MAX_GUIDE_CHARS) return;
    terminal.print("\nThe guide is cut here. `agent-browser skills get core` prints the rest.");
  },
});

const search = command({
  operands: "QUERY...",
  async run(cli, _, words): Promise<void> {
    const { outcome, text } = await searchFor(queryOf({ query: words.join(" ") }), cli);
    if (outcome !== "found") throw new Error(`Cannot search: ${text}`);
    cli.terminal.print(printable(text));
  },
});

const browser: Group = {
  commands: [
    { name: "guide", summary: "Print agent-browser's own guide", load: () => Promise.resolve({ default: guide }) },
    { name: "search", summary: "Search as the hook would", load: () => Promise.resolve({ default: search }) },
  ],
};
export default browser;
