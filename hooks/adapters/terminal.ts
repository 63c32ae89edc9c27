import { colorsFor } from "../kernel/colors.ts";
import { MAX_PAYLOAD_BYTES } from "../kernel/limits.ts";
import type { Terminal } from "../kernel/ports/terminal.ts";
import { oneLine } from "../kernel/text.ts";
import type { Host } from "../kernel/world.ts";
import { readStdin, writeStderr, writeStdout } from "./stdio.ts";

const CLEAR_LINE = "\r\x1b[K";

export function realTerminal(host: Host): Terminal {
  const onScreen = Deno.stdout.isTerminal();
  const plain = host.env("TERM") === "dumb";
  const columns = (onScreen && Deno.consoleSize().columns) || Number(host.env("COLUMNS")) || 120;
  let passing = false;
  const progress = (text: string): void => {
    if (!passing && (text === "" || plain || !Deno.stderr.isTerminal())) return;
    writeStderr(CLEAR_LINE + oneLine(text, columns - 1));
    passing = text !== "";
  };
  const print = (text = ""): void => {
    progress("");
    writeStdout(`${text}\n`);
  };
  return {
    print,
    json: (value) => print(JSON.stringify(value, null, 2)),
    warn(text): void {
      progress("");
      writeStderr(`${text}\n`);
    },
    progress,
    readInput: (maxBytes = MAX_PAYLOAD_BYTES) => readStdin(maxBytes),
    confirm: (question) => confirm(question),
    prompt: (question) => prompt(question) ?? "",
    interactive: onScreen && Deno.stdin.isTerminal(),
    columns,
    colors: colorsFor(onScreen && !plain && !host.env("NO_COLOR")),
  };
}
