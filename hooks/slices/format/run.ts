import { relative } from "pathe";
import { filePathOf } from "../../kernel/edit.ts";
import { context, type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { firstTime } from "../../kernel/store.ts";
import { code } from "../../kernel/text.ts";
import type { Edited } from "./find.ts";
import { MAX_FORMATTED_BYTES } from "./limits.ts";
import { options } from "./options.ts";
import { planFor } from "./plans.ts";
import { FORMATTERS, type Plan } from "./ports.ts";

type Planned = Edited & { readonly plan: Plan };

const SKIPPED_FOLDER = /(^|\/)(\.git|node_modules|\.ssh|secrets|\.venv)\//i;
const SKIPPED_NAME = /^\.env|\.(key|pem|p12|pfx|secret)$|credential|password/i;
const LOCK_FILE = /[.-]lock\.(jsonc?|ya?ml)$|\.lockb?$|^(npm-shrinkwrap|lock)\.json$/i;

export const reformatted = rule<Planned, "PostToolUse">({
  id: "format/reformatted",
  outcome: "context",
  finds: "An edited file that the project's formatter then changed.",
  why: "The next edit may rest on the old text.",
  instead: "Read it again before you edit it.",
  async check({ path, top, formatter, plan }, { world, config, session }) {
    if (!await config.trusted()) return;
    const seconds = config.values(options).timeoutSeconds;
    const { changed, late } = await world.use(FORMATTERS).format(path, plan, seconds * 1000);
    const name = code(relative(top, path), 200);
    const tell = late && firstTime(world.store, session, `${formatter} was late`);
    return [
      changed ? context(`${formatter} reformatted ${name}. ${this.instead}`) : undefined,
      tell ? notice(`claudetto stopped ${formatter} after ${seconds} s, so ${name} is not formatted.`) : undefined,
    ];
  },
});

export const untrusted = rule<Planned, "PostToolUse">({
  id: "format/untrusted",
  outcome: "notice",
  finds: "The first edit that would be formatted in a project that the user has not trusted.",
  why: "A formatter runs the project's own code: its copy, its settings and its plugins.",
  instead: "Run `claudetto setup --trust` to allow it.",
  async check({ formatter }, { world, config, project }) {
    if (await config.trusted() || !world.store.claim(`${await project.folder()}/format-offered`)) return;
    return `claudetto does not run this project's ${formatter} on edited files until you trust the project.`;
  },
});

export const RULES = [reformatted, untrusted];

export async function formatFile(edited: Edited, hook: Hook<"PostToolUse">): Promise<Findings> {
  const plan = await isSkipped(edited, hook) ? null : planFor(edited, hook.world);
  if (plan) return judge(RULES, { ...edited, plan }, hook);
}

async function isSkipped({ path, top }: Edited, { event, world, config }: Hook<"PostToolUse">): Promise<boolean> {
  const info = world.files.stat(path);
  if (info?.kind !== "file" || info.size > MAX_FORMATTED_BYTES) return true;
  const name = relative(top, path);
  const bases = [path, filePathOf(event)!].map((either) => either.split("/").pop()!);
  if (SKIPPED_FOLDER.test(name) || bases.some((base) => SKIPPED_NAME.test(base) || LOCK_FILE.test(base))) return true;
  const globs = config.values(options).skip.filter(Boolean);
  return globs.length > 0 && (await import("picomatch/posix.js")).default([...globs], { dot: true })(name);
}
