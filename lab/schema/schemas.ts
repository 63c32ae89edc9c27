/** Shapes the agent SDK's types, already turned into JSON Schema, into schemas for the two kinds of settings file. */
import { type Fields, isFields } from "../../hooks/kernel/values.ts";

/** The generator's output: the SDK's types by name. */
export type Definitions = Record<string, Fields>;

const MAX_DEPTH = 8;

/** A sentence that ties a key to the administrator's settings. */
const MANAGED_ONLY = [
  /\b(honored|read|enforced)( only)? (from|when set in) [\w\s/'()-]*\b(managed|policy|MDM|administrator)\b/i,
  /\bmanaged settings only\b|^managed-org\b|^when (true \(and )?set in (device )?managed settings\b/i,
];
/** A sentence that names the user's settings as another place for the key. */
const ALSO_THE_USERS = /^(?![^]*\bignored in[^]*\buser\b)[^]*\b(user settings|from user\b)/i;

/** Whether a key's description says that only managed settings can set it. */
function isManagedOnly(description: string): boolean {
  const claims = description.split(/(?<=\.)\s+/).filter((sentence, index) =>
    MANAGED_ONLY[0].test(sentence) && /\bonly\b/i.test(sentence) ||
    MANAGED_ONLY[1].test(sentence) && (index === 0 || /\bonly\b|\bblocked\b/i.test(sentence))
  );
  return claims.length > 0 && !claims.some((sentence) => ALSO_THE_USERS.test(sentence));
}

/** The schemas by file name. In a user's or a project's settings, a managed-only key is an error. */
export function settingsSchemas(definitions: Definitions, version: string): Record<string, Fields> {
  const settings = inline(definitions.Settings, definitions, []) as Fields;
  const declared = settings.properties as Record<string, Fields>;
  const events = inline(definitions.HookEvent, definitions, []) as Fields;
  const managed = { ...declared, hooks: { ...declared.hooks, propertyNames: { enum: events.enum } } };
  const ordinary = Object.entries<Fields>(managed).map(([key, { description = "" }]) => [key, description as string])
    .filter(([, description]) => isManagedOnly(description))
    .map(([key]) => [key, { description: "Only managed settings can set this.", not: {} }]);

  const schema = (title: string, properties: Fields): Fields => ({
    $schema: "http://json-schema.org/draft-07/schema#",
    ...settings,
    title: `Claude Code ${version} ${title}`,
    properties,
  });
  return {
    "claude-code-settings.json": schema("settings", { ...managed, ...Object.fromEntries(ordinary) }),
    "claude-code-managed-settings.json": schema("managed settings", managed),
  };
}

/** Puts each type in the place of its references. A cycle, or a chain that is too long, ends in "anything". */
function inline(node: unknown, definitions: Definitions, trail: string[]): unknown {
  if (Array.isArray(node)) return node.map((item) => inline(item, definitions, trail));
  if (!isFields(node)) return node;
  const { $ref, ...rest } = node;
  if (typeof $ref !== "string") {
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inline(value, definitions, trail)]));
  }
  const name = decodeURIComponent($ref.replace("#/definitions/", ""));
  if (trail.includes(name) || trail.length >= MAX_DEPTH) return rest;
  return { ...inline(definitions[name], definitions, [...trail, name]) as Fields, ...rest };
}
