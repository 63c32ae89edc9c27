/** A change's `events.jsonl`, and the state that is folded from it. */
import { code } from "../../../kernel/text.ts";
import { type Fields, isFields, parseFields } from "../../../kernel/values.ts";
import { MAX_FAULTS_SHOWN } from "../limits.ts";
import { isId, SCHEMA } from "./store.ts";

const CHANGE_STATES = [
  "draft",
  "specified",
  "planned",
  "implementing",
  "accepted",
  "archived",
  "canceled",
] as const;
export const PACKAGE_STATES = ["planned", "doing", "verified", "approved", "blocked", "done", "canceled"] as const;
export const DECISIONS = ["fix-code", "revise-spec"] as const;

export type ChangeState = (typeof CHANGE_STATES)[number];
export type PackageState = (typeof PACKAGE_STATES)[number];
export type Decision = (typeof DECISIONS)[number];

/** An event, before it is dated. */
export interface Move {
  readonly state: ChangeState | PackageState;
  /** Absent for the change itself. */
  readonly package?: string;
  readonly sha?: string;
  readonly branch?: string;
  readonly verify?: { readonly command: string; readonly exit: number };
  readonly verdict?: "approve" | "reject";
  readonly findings?: readonly string[];
  readonly decision?: Decision;
  readonly note?: string;
  readonly model?: string;
}

export interface SpecEvent extends Move {
  readonly at: string;
}

export interface Log {
  readonly events: readonly SpecEvent[];
  /** The line of each event. */
  readonly lines: readonly number[];
  /** The last line, if a crash cut it short. It counts as never written. */
  readonly torn?: number;
  /** What must be written before the next event. */
  readonly lead: string;
}

export const HEADER = `{"schema":${SCHEMA}}\n`;
/** Ends a torn line, so that later events can follow it and no byte is ever changed. */
const SEAL = " (cut off)";
const START = '{"at":"';

/** Throws an error that names each bad line. */
export function parseLog(file: string, text: string): Log {
  const events: SpecEvent[] = [];
  const lines: number[] = [];
  const torn = scanLog(file, text, (event, line) => lines[events.push(event) - 1] = line);
  return { events, lines, torn, lead: torn ? `${SEAL}\n` : text.endsWith("\n") ? "" : "\n" };
}

/** Like `parseLog`, but keeps no event, which spares a long log most of its cost. Gives the torn line. */
export function scanLog(
  file: string,
  text: string,
  take: (event: SpecEvent, line: number) => void,
): number | undefined {
  const rows = text.split("\n");
  const faults: string[] = [];
  let torn: number | undefined;
  let headed = false;
  for (let line = 1; line <= rows.length && faults.length < MAX_FAULTS_SHOWN; line++) {
    const row = rows[line - 1].trim();
    if (row === "" || (headed && row.endsWith(SEAL))) continue;
    const fields = parseFields(row);
    if (headed && !fields && line === rows.length && START.startsWith(row.slice(0, START.length))) {
      torn = line;
    } else if (!fields && /^([<=>|])\1{6}/.test(row)) {
      faults.push(`${file}:${line}: a merge conflict marker`);
    } else {
      const fault = headed ? eventFault(fields) : headerFault(fields, row);
      if (fault) faults.push(`${file}:${line}: ${fault}`);
      else if (headed) take(fields as unknown as SpecEvent, line);
      headed = true;
    }
  }
  if (!headed) faults.push(`${file}:1: the header ${HEADER.trim()} is missing`);
  if (faults.length === 0) return torn;
  throw new Error(
    ["Cannot read a damaged log:", ...faults, "It is left as it is. Mend those lines, or restore the file from git."]
      .join("\n"),
  );
}

function headerFault(fields: Fields | null, row: string): string | undefined {
  if (fields?.schema !== SCHEMA || Object.keys(fields).length > 1) {
    return `the header is ${code(row, 40)}, not ${HEADER.trim()}`;
  }
}

function eventFault(fields: Fields | null): string | undefined {
  if (!fields) return "not a JSON object";
  const {
    at,
    state,
    package: id,
    sha,
    verify,
    findings,
    branch = "",
    verdict = "",
    decision = "",
    note = "",
    model = "",
  } = fields;
  if (typeof at !== "string" || !/^\d{4}-\d\d-\d\dT[\d:.Z+-]+$/.test(at)) return "`at` is not a time";
  if (id !== undefined && !(typeof id === "string" && isId(id))) return "`package` is not an id";
  if (!(id ? PACKAGE_STATES : CHANGE_STATES as readonly unknown[]).includes(state as never)) {
    return `${code(String(state))} is no state of a ${id ? "package" : "change"}`;
  }
  // It is handed to git, which would take other text for an option.
  if (sha !== undefined && !(typeof sha === "string" && /^[0-9a-f]{4,64}$/.test(sha))) {
    return "`sha` is not a commit id";
  }
  if (verify !== undefined && !(isFields(verify) && isText(verify.command) && typeof verify.exit === "number")) {
    return "`verify` lacks its `command` or its `exit`";
  }
  if (findings !== undefined && !(Array.isArray(findings) && findings.every(isText))) {
    return "`findings` is not a list of texts";
  }
  if (typeof branch !== "string" || typeof verdict !== "string") return "`branch` or `verdict` is not text";
  if (typeof decision !== "string" || typeof note !== "string" || typeof model !== "string") {
    return "`decision`, `note` or `model` is not text";
  }
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

export interface Progress {
  readonly state: ChangeState;
  /** Each package's last event, by its id in lower case. */
  readonly last: ReadonlyMap<string, Move>;
}

export function fold(events: readonly Move[]): Progress {
  let state: ChangeState = "draft";
  const last = new Map<string, Move>();
  for (const event of events) {
    if (event.package) last.set(event.package.toLowerCase(), event);
    else state = event.state as ChangeState;
  }
  return { state, last };
}

export function isOpen(state: ChangeState | PackageState): boolean {
  return state !== "done" && state !== "canceled" && state !== "archived";
}
