/** Checks a value against an option's schema. A general validator would add a sixth to every hook's time. */
import { type Fields, isFields } from "../values.ts";
import type { Schema } from "./option.ts";

export type Path = readonly (string | number)[];

export class Misfit extends Error {
  constructor(readonly path: Path, wanted: string) {
    super(`${path.join(".") || "it"} must ${wanted}`);
  }
}

const TYPES: Readonly<Record<string, readonly [name: string, test: (value: unknown) => boolean]>> = {
  boolean: ["true or false", (value) => typeof value === "boolean"],
  integer: ["a whole number", Number.isInteger],
  number: ["a number", Number.isFinite],
  string: ["a string", (value) => typeof value === "string"],
  array: ["a list", Array.isArray],
  object: ["an object", isFields],
};

/**
 * The value as the schema spells it: keys and choices in their declared case, and no unknown keys, whose paths go to
 * `unknown`. Throws a `Misfit` for anything else that does not fit.
 */
export function conform(value: unknown, schema: Schema, unknown: Path[], path: Path = []): unknown {
  if (schema.enum) {
    const chosen = schema.enum.find((choice) => typeof value === "string" && choice === value.trim().toLowerCase());
    if (chosen === undefined) throw new Misfit(path, `be one of "${schema.enum.join('", "')}"`);
    return chosen;
  }
  const forms = schema.anyOf ?? [schema];
  const form = forms.find(({ type }) => !type || TYPES[type][1](value));
  // A number or a truth value in quotes can mean only one thing.
  if (!form && typeof value === "string" && /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(value)) {
    return conform(JSON.parse(value), schema, unknown, path);
  }
  if (!form) throw new Misfit(path, `be ${forms.map(({ type }) => TYPES[type!][0]).join(" or ")}`);
  if (form !== schema) return conform(value, form, unknown, path);
  if (typeof value === "number") {
    if (value < (schema.minimum ?? value)) throw new Misfit(path, `be at least ${schema.minimum}`);
    if (value > (schema.maximum ?? value)) throw new Misfit(path, `be at most ${schema.maximum}`);
  }
  if (Array.isArray(value) && schema.items) {
    return value.map((item, i) => conform(item, schema.items!, unknown, [...path, i]));
  }
  return schema.type === "object" ? conformFields(value as Fields, schema, unknown, path) : value;
}

function conformFields(fields: Fields, schema: Schema, unknown: Path[], path: Path): Fields {
  const declared = Object.keys(schema.properties ?? {});
  const result = Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) => {
      const name = declared.find((name) => name.toLowerCase() === key.toLowerCase());
      const inner = name === undefined ? schema.additionalProperties : schema.properties![name];
      if (!inner) unknown.push([...path, key]);
      return inner ? [[name ?? key, conform(value, inner, unknown, [...path, key])]] : [];
    }),
  );
  const missing = schema.required?.find((name) => !(name in result));
  if (missing) throw new Misfit(path, `have "${missing}"`);
  return result;
}
