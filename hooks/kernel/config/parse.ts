import { LineError, parseJsonc } from "../jsonc.ts";
import type { Slice } from "../slice.ts";
import { code } from "../text.ts";
import { messageOf } from "../values.ts";
import type { Layer } from "./config.ts";
import { conform, Misfit, type Path } from "./conform.ts";
import { configSchema } from "./schema.ts";

export interface Parsed {
  readonly layer: Layer;
  readonly problems: readonly string[];
}

/** A file that sets nothing, since it cannot be used. */
export function broken(where: string, cause: string): Parsed {
  return { layer: {}, problems: [`Cannot use ${where}: ${cause}. Defaults hold in its place.`] };
}

/**
 * Reads one config file. A broken one sets nothing. An unknown key is only reported, since a teammate's newer
 * claudetto may know it.
 */
export function parseLayer(file: string, text: string, slices: readonly Slice[]): Parsed {
  let lineOf = (_: Path): number => 1;
  try {
    const jsonc = parseJsonc(text);
    lineOf = jsonc.lineOf;
    const unknown: Path[] = [];
    const layer = conform(jsonc.value, configSchema(slices), unknown) as Layer;
    const rules = Object.entries(layer.rules ?? {}).map(([id, level]) => [id.toLowerCase(), level]);
    return {
      layer: layer.rules ? { ...layer, rules: Object.fromEntries(rules) } : layer,
      problems: unknown.slice(0, 5).map((path) =>
        `${file}, line ${lineOf(path)}: ${code(path.join("."))} is no setting.`
      ),
    };
  } catch (error) {
    const line = error instanceof LineError ? error.line : lineOf(error instanceof Misfit ? error.path : []);
    return broken(`${file}, line ${line}`, messageOf(error));
  }
}
