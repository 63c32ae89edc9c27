/** JSON with comments and trailing commas, as config and settings files are written. */
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { LineError } from "./line_error.ts";
import { lineAt } from "./text.ts";
import { type Fields, isFields } from "./values.ts";

export { LineError };

export interface Jsonc {
  readonly value: Fields;
  /** The line of the value at a path, or of the nearest one above it that exists. */
  lineOf(path: readonly (string | number)[]): number;
}

/** Parses a JSONC object. A text of only blanks and comments is an empty one. Throws a `LineError`. */
export function parseJsonc(text: string): Jsonc {
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  let value: unknown;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    value = tree ? getNodeValue(tree) : {};
  } catch {
    throw new LineError(1, "it is nested too deeply");
  }
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new LineError(lineAt(text, errors[0].offset), cause);
  }
  if (!isFields(value)) throw new LineError(1, "it is not an object");
  const lineOf = (path: readonly (string | number)[]): number => {
    const node = tree && findNodeAtLocation(tree, [...path]);
    return node ? lineAt(text, node.offset) : path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  return { value, lineOf };
}
