import type { Colors } from "../colors.ts";

export type { Colors };

/** A command's standard streams. Pass text that comes from a project through `printable` or `oneLine` first. */
export interface Terminal {
  /** Prints a line on stdout. */
  print(text?: string): void;
  /** Prints a value as JSON on stdout. */
  json(value: unknown): void;
  /** Prints a line on stderr. */
  warn(text: string): void;
  /** Shows a passing line on stderr, in a terminal only. The next output, or an empty text, clears it. */
  progress(text: string): void;
  /** All of stdin. Throws past `maxBytes`. */
  readInput(maxBytes?: number): string;
  /** Asks a yes-or-no question. Only for when `interactive` is true. */
  confirm(question: string): boolean;
  /** Asks for a line of text. Only for when `interactive` is true. */
  prompt(question: string): string;
  /** Whether a person is at both stdin and stdout. */
  readonly interactive: boolean;
  readonly columns: number;
  /** These add no colour outside a terminal, or under `NO_COLOR`. */
  readonly colors: Colors;
}
