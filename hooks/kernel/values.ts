/** Small tools for JSON values and thrown ones. */

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is a string. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The object that a text holds as JSON, or null if it holds anything else. */
export function parseFields(text: string): Fields | null {
  try {
    const value: unknown = JSON.parse(text);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof RangeError && error.message.includes("call stack")) return "it is nested too deeply";
  return error instanceof Error ? error.message : String(error);
}

/** A function that calls `make` the first time, and gives that result from then on. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
