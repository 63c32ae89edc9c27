import type { Option, Schema } from "../../hooks/kernel/config/option.ts";
import { isGuardHandler, type Slice } from "../../hooks/kernel/slice.ts";
import { GENERATED, markdownTable, span } from "./markdown.ts";

/** The config reference: each slice, then each option. */
export function configPage(slices: readonly Slice[]): string {
  const switches = slices.filter(({ essential }) => !essential).toSorted((a, b) => a.name < b.name ? -1 : 1);
  const withOptions = slices.filter(({ options }) => options).toSorted((a, b) => a.name < b.name ? -1 : 1);
  return [
    "# Config reference",
    GENERATED,
    "[Config](config.md) says where the files are and how they combine. Rules are in the [rule reference](rules.md).",
    "## Slices",
    'Switch one with `"slices": { "NAME": "on" }`. The third column is what a project\'s file may do only with ' +
    "[trust](config.md#trust).",
    markdownTable(["Slice", "Default", "Needs trust", "Job"], switches.map(sliceRow)),
    "## Options",
    'Set one with `"SLICE": { "OPTION": … }`.',
    ...withOptions.flatMap(({ name, options }) => [
      `### ${name}`,
      Object.entries(options!).map(([key, option]) => optionItem(key, option)).join("\n"),
    ]),
  ].join("\n\n");
}

function sliceRow({ name, summary, optIn, follows, needsTrust, handlers }: Slice): string[] {
  const turns = [...needsTrust ? ["on"] : [], ...handlers?.some(isGuardHandler) ? ["off"] : []];
  const byDefault = follows ? `as ${span(follows)}` : optIn ? "off" : "on";
  return [span(name), byDefault, turns.length > 0 ? `Turn it ${turns.join(" or ")}` : "", summary];
}

function optionItem(key: string, option: Option): string {
  const notes = [
    sentence(option.doc),
    ...option.adds ? ["A project's list adds to yours."] : [],
    ...option.needsTrust ? ["A project's value may need trust."] : [],
  ];
  const head = `- ${span(key)} (${typeOf(option.schema)}; default ${span(JSON.stringify(option.default))})`;
  return [`${head}: ${notes.join(" ")}`, ...fieldItems(option.schema, "  ")].join("\n");
}

/** The fields of an object, or of the objects that a list or a map holds. */
function fieldItems(schema: Schema, indent: string): string[] {
  const inner = [schema.items, schema.additionalProperties, ...schema.anyOf ?? []];
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, field]) => [
      `${indent}- ${span(key)} (${typeOf(field)}${schema.required?.includes(key) ? "; required" : ""})` +
      (field.description ? `: ${sentence(field.description)}` : ""),
      ...fieldItems(field, `${indent}  `),
    ]),
    ...inner.flatMap((form) => form ? fieldItems(form, indent) : []),
  ];
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(span).join(" or ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.additionalProperties) return `map of ${typeOf(schema.additionalProperties)}`;
  const bounds = [schema.minimum ? `from ${schema.minimum}` : "", schema.maximum ? `up to ${schema.maximum}` : ""];
  return [schema.type ?? "any value", ...bounds].filter(Boolean).join(" ");
}

function sentence(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}
