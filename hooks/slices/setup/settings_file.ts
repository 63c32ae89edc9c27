/** Where each scope's settings are, and reading them as strictly as Claude Code does. */
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { dirname } from "pathe";
import { exactText } from "../../adapters/folder.ts";
import { LineError } from "../../kernel/jsonc.ts";
import type { Scope } from "../../kernel/scope.ts";
import { lineAt } from "../../kernel/text.ts";
import { type Fields, isFields, messageOf } from "../../kernel/values.ts";
import { MAX_SETTINGS_BYTES } from "./limits.ts";

/** Weakest first. */
export const PLACES = ["user", "project", "local"] as const;
export type Place = (typeof PLACES)[number];

export interface SettingsFile {
  readonly path: string;
  /** Null when there is no such file. */
  readonly text: string | null;
  readonly value: Fields;
}

/** The folder whose `.claude` is meant: the nearest that has one, or else the top of the work tree. */
export function projectFolder({ world, project }: Scope): string {
  const found = world.files.nearest(project.dir(), [".claude"], project.root());
  return found ? dirname(found) : project.root();
}

export function settingsPath(scope: Scope, place: Place): string {
  if (place === "user") return `${scope.world.env.places().claude}/settings.json`;
  return `${projectFolder(scope)}/.claude/settings${place === "local" ? ".local" : ""}.json`;
}

/** Throws, naming the file and the line, when Claude Code could not use it. */
export function readSettings(path: string): SettingsFile {
  try {
    const text = exactText(path, MAX_SETTINGS_BYTES);
    return { path, text, value: parse((text ?? "").replace(/^\ufeff/, " ")) };
  } catch (error) {
    throw new Error(
      `Cannot use ${path}${error instanceof LineError ? `, line ${error.line}` : ""}: ${messageOf(error)}.`,
    );
  }
}

function parse(text: string): Fields {
  if (text.trim() === "") return {};
  const fault = (offset: number, why: string): Error => new LineError(lineAt(text, offset), why);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true })!;
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw fault(errors[0].offset, `${cause}. Claude Code takes plain JSON, with no comments or trailing commas`);
  }
  const value: unknown = JSON.parse(text);
  if (!isFields(value)) throw fault(root.offset, "it is not an object");
  const { hooks = {} } = value;
  const at = (...path: string[]): number => findNodeAtLocation(root, path)?.offset ?? 0;
  if (!isFields(hooks)) throw fault(at("hooks"), "hooks is not an object");
  const odd = Object.keys(hooks).find((event) => !Array.isArray(hooks[event]));
  if (odd) throw fault(at("hooks", odd), `hooks.${odd} is not a list`);
  return value;
}
