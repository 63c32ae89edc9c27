import type { RuleInfo } from "../rule.ts";
import type { Slice } from "../slice.ts";
import { LEVELS } from "./config.ts";
import type { Options, Schema } from "./option.ts";

const LEVEL: Schema = { type: "string", enum: LEVELS };

/** The schema of a config file, made from the slices' declarations. `rules` only adds their descriptions. */
export function configSchema(slices: readonly Slice[], rules: readonly RuleInfo[] = []): Schema {
  const switches = slices.filter(({ essential }) => !essential);
  return {
    type: "object",
    properties: {
      $schema: { type: "string" },
      slices: {
        type: "object",
        description: "Switches a feature on or off, or sets all its guards to ask or deny.",
        properties: Object.fromEntries(switches.map(({ name, summary }) => [name, { ...LEVEL, description: summary }])),
      },
      rules: {
        type: "object",
        description: "Sets a rule by its id, or a whole category as category/*.",
        properties: Object.fromEntries(rules.map(({ id, finds }) => [id, { ...LEVEL, description: finds }])),
        additionalProperties: LEVEL,
      },
      ...Object.fromEntries(slices.flatMap(({ name, options }) => options ? [[name, sectionSchema(options)]] : [])),
    },
  };
}

function sectionSchema(options: Options): Schema {
  const properties = Object.entries(options)
    .map(([key, option]) => [key, { ...option.schema, description: option.doc, default: option.default }]);
  return { type: "object", properties: Object.fromEntries(properties) };
}

/** A schema as editors read it, where an object takes unknown keys unless it says otherwise. */
export function asJsonSchema(schema: Schema): unknown {
  const closed = JSON.stringify(schema, function (key, value): unknown {
    const isObjectSchema = value?.type === "object" && key !== "default" && !value.additionalProperties;
    return isObjectSchema ? { ...value, additionalProperties: false } : value;
  });
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "claudetto config", ...JSON.parse(closed) };
}
