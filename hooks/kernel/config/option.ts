/** A slice declares each option once: its type, default, description and whether a project may set it. */

/** The part of JSON Schema that options use. */
export interface Schema {
  readonly type?: "boolean" | "integer" | "number" | "string" | "array" | "object";
  readonly description?: string;
  readonly default?: unknown;
  /** In lower case. A config may spell them in any case. */
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  /** The schema of other keys. Without it, an object takes none. */
  readonly additionalProperties?: Schema;
  /** Alternatives that differ in `type`. */
  readonly anyOf?: readonly Schema[];
}

export interface Option<T = unknown> extends Policy<T> {
  readonly schema: Schema;
  readonly default: T;
  readonly doc: string;
}

export interface Policy<T> {
  /**
   * Whether a project's value waits for `setup --trust`, given the value that it would replace. It must when it names
   * a program or a URL, or loosens a guard.
   */
  needsTrust?(value: T, base: T): boolean;
  /** A project's list adds to the user's, and does not replace it. */
  readonly adds?: boolean;
}

/** A slice's section of the config. */
export type Options = Readonly<Record<string, Option>>;

export type Values<O extends Options> = { readonly [Name in keyof O]: O[Name]["default"] };

/** The policy of an option that names a program or a URL. */
export const TRUSTED: Policy<unknown> = { needsTrust: () => true };

/** An option of any shape. `T` must be what `schema` accepts. */
export function option<T>(schema: Schema, fallback: T, doc: string, policy?: Policy<T>): Option<T> {
  return { schema, default: fallback, doc, ...policy };
}

export function flag(fallback: boolean, doc: string, policy?: Policy<boolean>): Option<boolean> {
  return option({ type: "boolean" }, fallback, doc, policy);
}

/** A whole number from 0 up. */
export function amount(fallback: number, doc: string, policy?: Policy<number>): Option<number> {
  return option({ type: "integer", minimum: 0 }, fallback, doc, policy);
}

export function text(fallback: string, doc: string, policy?: Policy<string>): Option<string> {
  return option({ type: "string" }, fallback, doc, policy);
}

export function texts(
  fallback: readonly string[],
  doc: string,
  policy?: Policy<readonly string[]>,
): Option<readonly string[]> {
  return option({ type: "array", items: { type: "string" } }, fallback, doc, policy);
}

/** One of `choices`, the first by default. */
export function choice<const T extends string>(choices: readonly T[], doc: string, policy?: Policy<T>): Option<T> {
  return option({ type: "string", enum: choices }, choices[0], doc, policy);
}
