/** The edits that `git apply`, `patch` and `npm pkg` make, which name their files in a patch or not at all. */
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from "diff";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { isFields, parseFields } from "../../kernel/values.ts";
import { inputOf, textOf } from "../floor/api.ts";
import type { Content } from "./change.ts";

export interface ToolEdit {
  readonly path: string | null;
  /** The text that it brings in. */
  readonly words: string;
  after(before: string | null): Content;
}

export function editsBy(call: Call, hook: Hook): ToolEdit[] | Promise<ToolEdit[]> {
  return call.program === "git" || call.program === "patch" ? patchEdits(call, hook) : packageEdits(call);
}

async function patchEdits(call: Call, hook: Hook): Promise<ToolEdit[]> {
  const { has, values, operands } = call.parse(["-p", "-i", "--input", "--strip"]);
  if (has("--check", "--stat", "--numstat", "--cached", "--dry-run")) return [];
  const isGit = call.program === "git";
  const files = isGit
    ? operands.slice(1).filter(({ text }) => text !== "-")
    : [...values("-i", "--input"), ...operands.slice(1)];
  const texts = files.length > 0
    ? await Promise.all(files.map((file) => textOf(file, call, hook)))
    : await inputOf(call, hook);
  const stripped = Number(values("-p", "--strip")[0]?.text ?? (isGit ? 1 : -1));
  return texts.flatMap((text) => patchesIn(text ?? "")).map((given) => {
    const patch = has("-R", "--reverse") ? reversePatch(given) : given;
    const deletes = patch.newFileName === "/dev/null";
    const name = (deletes ? patch.oldFileName : patch.newFileName) ?? "";
    return {
      path: call.path(!isGit && operands[0] || name.split("/").slice(stripped).join("/")),
      words: patch.hunks.flatMap(({ lines }) => lines).map((line) => line.slice(1)).join("\n"),
      after: (before) => deletes ? null : applyPatch(before ?? "", patch) || undefined,
    };
  });
}

/** The tools refuse a malformed patch too. */
function patchesIn(text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch {
    return [];
  }
}

function packageEdits(call: Call): ToolEdit[] {
  const [, verb, ...settings] = call.operands().map(({ text }) => text);
  if (verb !== "set" && verb !== "delete") return [];
  const after = (before: string | null): Content => {
    const manifest = parseFields(before ?? "");
    if (!manifest) return before;
    for (const setting of settings) {
      const [name, ...value] = setting.split("=");
      const keys = name.split(/[.[\]]+/).filter((key) => key !== "" && key !== "__proto__");
      const last = keys.pop() ?? "";
      const holder = keys.reduce<Record<string, unknown>>(
        (outer, key) => outer[key] = isFields(outer[key]) ? outer[key] : {},
        manifest,
      );
      holder[last] = verb === "set" ? value.join("=") : undefined;
    }
    return JSON.stringify(manifest);
  };
  return [{ path: call.path("package.json"), words: settings.join("\n"), after }];
}
