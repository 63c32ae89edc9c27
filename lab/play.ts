/** Plays one step of a case through the dispatch that real events take. */
import { type Config, configFrom, type Layer } from "../hooks/kernel/config/config.ts";
import { parseLayer } from "../hooks/kernel/config/parse.ts";
import { dispatch, type Outcome } from "../hooks/kernel/dispatch.ts";
import { memoryStore } from "../hooks/kernel/memory_store.ts";
import { readPayload } from "../hooks/kernel/payload.ts";
import type { StorePort } from "../hooks/kernel/ports/store.ts";
import { redactValue } from "../hooks/kernel/redact.ts";
import { projectAt } from "../hooks/kernel/scope.ts";
import type { Fields } from "../hooks/kernel/values.ts";
import { forOneEvent, type Source, worldOver } from "../hooks/kernel/world.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { type Case, CASE_PROJECT, type CaseConfig, payloadOf, type Snapshot, type Step } from "./case.ts";

export interface Played {
  readonly snapshot: Snapshot;
  /** The rules that looked at the step. */
  readonly consulted: readonly string[];
}

/** The config that a case states. */
export function configOf({ user, project, trusted = false }: CaseConfig = {}): Config {
  const read = (file: string, value?: Fields | string): { layer: Layer; problems: readonly string[] } =>
    value === undefined
      ? { layer: {}, problems: [] }
      : parseLayer(file, typeof value === "string" ? value : JSON.stringify(value), SLICES);
  const users = read("~/.claude/claudetto.jsonc", user);
  const projects = read(".claude/claudetto.jsonc", project);
  return configFrom(SLICES, {
    user: users.layer,
    project: projects.layer,
    problems: [...users.problems, ...projects.problems],
    granted: ({ section, key }) => typeof trusted === "boolean" ? trusted : trusted.includes(`${section}.${key}`),
    trusted: () => Promise.resolve(trusted !== false),
  });
}

/** The store that a case starts with. It lasts through the case's steps. */
export function storeOf(labCase: Case): StorePort {
  const store = memoryStore();
  for (const [name, value] of Object.entries(labCase.store ?? {})) {
    if (name.endsWith(".jsonl")) store.append(name.slice(0, -".jsonl".length), value as Fields[]);
    else store.put(name, value);
  }
  return store;
}

export async function playStep(labCase: Case, step: Step, source: Source): Promise<Played> {
  const stored: Fields = {};
  const watched: Source = (request) => {
    const [name, value] = request.args as [string, unknown];
    if (step.stored && request.port.name === "store") {
      if (request.method === "put") stored[name] = redactValue(value);
      if (request.method === "append") stored[name] = [stored[name] ?? [], redactValue(value)].flat();
    }
    return source(request);
  };
  const payload = readPayload(payloadOf(labCase, step), () => CASE_PROJECT);
  const world = worldOver(forOneEvent(watched));
  const scope = { world, slices: SLICES, config: configOf(labCase.config), project: projectAt(world, payload.cwd) };
  const outcome = await dispatch(payload, scope, { only: labCase.slices, background: step.background });
  return {
    snapshot: JSON.parse(JSON.stringify({ ...snapshotOf(outcome), stored: step.stored && stored })),
    consulted: [...new Set(outcome.watches.map(({ rule }) => rule))],
  };
}

export function snapshotOf({ answer, findings, watches }: Outcome): Snapshot {
  // A rule whose finding was approved, paused or already announced has not fired.
  const standing = new Set(findings.map(({ rule }) => rule));
  const fires = [...new Set(watches.filter(({ rule, fired }) => fired && standing.has(rule)).map(({ rule }) => rule))];
  const marks = findings.flatMap((found) => found.kind === "mark" ? [[found.name, found.text]] : []);
  return {
    expect: answer,
    fires: fires.length > 0 ? fires.sort() : undefined,
    marks: marks.length > 0 ? Object.fromEntries(marks) : undefined,
  };
}
