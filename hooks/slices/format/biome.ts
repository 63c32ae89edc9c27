import { parseJsonc } from "../../kernel/jsonc.ts";
import { isFields } from "../../kernel/values.ts";

/** Whether Biome with these settings formats such a file. A project may keep it for linting alone. */
export function biomeFormats(settings: string | null, path: string): boolean {
  if (!/\.([cm]?[jt]sx?|jsonc?|css|graphql|gql)$/i.test(path)) return false;
  try {
    const { formatter } = parseJsonc(settings ?? "").value;
    return !isFields(formatter) || formatter.enabled !== false;
  } catch {
    // It will fail on these settings, which beats another formatter's style.
    return true;
  }
}
