/** What a path is to this slice. Every edit runs these tests, so they read no more than they must. */
import type { Hook } from "../../kernel/hook.ts";
import { isOptedIn } from "../../kernel/rule.ts";

/** A `manifest` holds check settings among others, and `tasks` is a Makefile or justfile. */
export type Kind = "own" | "settings" | "hook" | "ci" | "config" | "manifest" | "tasks";

const BY_PATH: readonly (readonly [Kind, RegExp])[] = [
  ["own", /\/\.claude\/(claudetto\.jsonc$|(skills|plugins\/cache\/[^/]+)\/claudetto(-resident)?(\/|$))/i],
  ["settings", /\/\.claude\/settings(\.local)?\.json$|\/managed-settings\.json$/i],
  [
    "hook",
    /\/(hooks\/hooks\.json|(\.claude\/hooks|\.husky|\.git\/hooks|\.githooks)\/.+|\.pre-commit-config\.ya?ml|\.?lefthook\.ya?ml)$/i,
  ],
  [
    "ci",
    /\/((\.github\/(workflows|actions)|\.circleci|\.buildkite|\.gitlab\/ci)\/.+|(\.github\/dependabot|\.gitlab-ci|(azure|bitbucket)-pipelines[\w.-]*|\.travis|\.drone)\.ya?ml|jenkinsfile)$/i,
  ],
  [
    "config",
    /\/(biome\.jsonc?|[tj]sconfig(\.[\w.-]+)?\.json|\.(eslint|oxlint|prettier|stylelint|markdownlint|pylint|shellcheck|coverage)(rc|ignore)(\.\w+)?|(eslint|oxlint|prettier|stylelint|vitest|jest)(\.\w+)?\.(config|workspace)(\.\w+)?\.([cm]?[jt]s|json)|\.markdownlint(-cli2)?\.\w+|\.?(ruff|clippy|rustfmt|bunfig|pytest)\.toml|\.?(mypy|pytest|tox)\.ini|pyrightconfig\.json|\.flake8|pylintrc|\.golangci\.\w+|\.rubocop(_todo)?\.yml)$/i,
  ],
  ["manifest", /\/(package\.json|deno\.jsonc?|pyproject\.toml|setup\.cfg|cargo\.toml|vite\.config\.[cm]?[jt]s)$/i],
  ["tasks", /\/((gnu)?makefile|\.?justfile)$/i],
];

export const TEST_PATH =
  /(^|\/)(tests?|__tests__)\/|[._](test|spec)\.[^/]+$|(^|\/)test_[^/]*\.py$|Tests?\.(java|kt|cs)$/;
export const LIMITS_PATH = /(^|\/)(limits|budget)\.[^/]+$/i;

// Text that may hold a marker. `markers.ts` decides.
const MAY_SKIP =
  /skip|only|todo|fixme|xfail|expectedFailure|disabled|ignore|^true|\b[xf](?:it|describe|test|context)\b/i;
const MAY_SUPPRESS =
  /[[ ]allow\(|\[expect\(|disable|[-: []ignore|@ts-|no(?:qa|lint)|NO(?:QA|LINT)|Suppress|(?:pyright|pylint|mypy|rubocop):/;
const PROSE = /\.(md|txt|json|ya?ml|html|csv|svg|lock|log)$/i;

const SCRIPT = /\/[^./]+$|\.(\w*sh|py|rb|pl|ps1|[cm]?[jt]s)$/;
const HOOK_LISTS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  "hooks/hooks.json",
  ".pre-commit-config.yaml",
  "lefthook.yml",
];

export function kindOf(path: string, { world }: Hook): Kind | undefined {
  const { claude, data } = world.env.places();
  const folders = path.includes("/claudetto") ? [data, world.files.realPath(data)] : [data];
  if (folders.some((folder) => `${path}/`.startsWith(`${folder}/`))) return "own";
  // Claude Code's config folder may go by any name, and it or its files may be links into a dotfiles repository.
  const [name] = /\/(settings\.json|claudetto\.jsonc)$/.exec(path) ?? [];
  const isLinked = name && world.files.realPath(claude + name) === path;
  const named = isLinked
    ? `/.claude${name}`
    : path.startsWith(`${claude}/`)
    ? `/.claude${path.slice(claude.length)}`
    : path;
  return BY_PATH.find(([, pattern]) => pattern.test(named))?.[0];
}

/** The files that declare hooks and mention a script's name. Whether they run it is for `hook_scripts.ts` to say. */
export function hookListsNaming(path: string, { world: { files, env }, project }: Hook): string[] {
  if (!SCRIPT.test(path)) return [];
  const dir = project.dir();
  const husky = (files.list(`${dir}/.husky`) ?? []).map((name) => `.husky/${name}`);
  const name = path.slice(path.lastIndexOf("/") + 1);
  return [...[...HOOK_LISTS, ...husky].map((list) => `${dir}/${list}`), `${env.places().claude}/settings.json`]
    .filter((list) => files.read(list)?.includes(name));
}

/** Whether a change that brings in `text` is worth loading the rules for. */
export function isWatched(path: string, text: string, hook: Hook): boolean {
  return kindOf(path, hook) !== undefined ||
    !PROSE.test(path) && (MAY_SUPPRESS.test(text) || TEST_PATH.test(path) && MAY_SKIP.test(text)) ||
    isOptedIn("protect/test-edit", hook) && TEST_PATH.test(path) ||
    isOptedIn("protect/limits-edit", hook) && LIMITS_PATH.test(path) ||
    hookListsNaming(path, hook).length > 0;
}
