/** Which changes to a linter's, type checker's or test runner's settings are known to be harmless or stricter. */
import { keepsChecking } from "./commands.ts";
import type { Difference } from "./leaves.ts";

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join("|")})$`, "i");

/** Settings that say how to build, resolve, report or lay out, and not what counts as a fault. */
const NEUTRAL = anyOf(String.raw`
  \$schema name description display version target(-version)? python[_-]?version edition module(Resolution|Detection)? lib
  jsx\w* out(Dir|File) rootDirs? baseUrl paths types typeRoots references composite incremental tsBuildInfoFile declaration\w*
  \w*sourceMap noEmit emit\w+ esModuleInterop resolveJsonModule experimentalDecorators useDefineForClassFields pretty
  allow(Js|SyntheticDefaultImports|ImportingTsExtensions) ecmaVersion sourceType parser(Options)? env globals settings
  resolve alias moduleNameMapper moduleFileExtensions transform(IgnorePatterns)? preset (test)?environment(Options)?
  setupFiles\w* globalSetup preload reporters? coverage(Directory|Reporters|Provider) reportsDirectory provider verbose
  cache[-_]?dir\w* pythonpath mypy_path venv\w* markers asyncio_\w+ log_\w+ pool\w* maxWorkers deps install
  removeComments newLine customConditions ignoreDeprecations allowArbitraryExtensions module(Paths|Directories)
  extensionsToTreatAsEsm displayName outputFile css watch fileParallelism src isort DJANGO_SETTINGS_MODULE
  (quote|indent)-?style quoteProps semi(colons)? (jsx)?singleQuote tabWidth useTabs indent-?width trailingCommas?
  bracket\w+ arrowParens endOfLine line-?ending`);
/** Lists and switches in which more means that less is checked. */
const EXEMPTS =
  /^((extend|global|per[-_]file|eslint)[-_]?)*(ignore|exclu|disable|skip|omit|allow|suppress|unfixable)|Ignore|^(passWithNoTests|noCheck|norecursedirs|retry|dangerously)/i;
const COVERS = anyOf(String.raw`includes? files (extend-)?select enable extends plugins testMatch testpaths roots source
  collectCoverageFrom envlist`);
/** Without one of these everything is checked, so the first entry narrows. */
const NARROWS = anyOf("includes? testMatch testpaths roots");
const BUILD_OUTPUT =
  /^!*(\.\/|\/|\*\*\/)?(node_modules|dist|build|out|coverage|target|\.next|\.venv|\.git|[\w-]+[.-]lock(\.\w+)?)(\/\*{0,2})?$/;
const FLOOR = /threshold|fail[-_]under|^min/i;
const CEILING = /^max|line[-_]?(length|width)|timeout|complexity/i;
const LEVELS = [
  /^(off|false|allow|none|ignore|0)$/i,
  /^(warn(ing)?|info|basic|1)$/i,
  /^(error|true|on|deny|strict|2)$/i,
  /^forbid$/,
];

function levelOf(value: string): number {
  return LEVELS.findIndex((level) => level.test(value));
}

function isUnder(pattern: RegExp, { keys }: Difference): boolean {
  return keys.some((key) => pattern.test(key));
}

/** The differences that may loosen a check. */
export function looseSettings(all: readonly Difference[]): Difference[] {
  // A rule that is newly an error is stricter whatever its options are.
  const added = new Set(
    all.filter(({ keys, isNew, come }) => isNew && keys.at(-2) === "rules" && levelOf(come[0]) >= 2).map(({ keys }) =>
      keys.join("\n")
    ),
  );
  const isInAddedRule = ({ keys }: Difference): boolean =>
    keys.some((_, at) => added.has(keys.slice(0, at + 1).join("\n")));
  return all.filter((difference) => !isInAddedRule(difference) && !isHarmless(difference));
}

/** Whether a setting of a new file plainly switches a check off. Its other settings loosen nothing that was there. */
export function switchesOff({ keys, come }: Difference): boolean {
  const key = keys.at(-1) ?? "";
  if (/^(ignore_errors|noCheck)$/.test(key)) return levelOf(come[0]) >= 2;
  return levelOf(come[0]) === 0 &&
    (keys.includes("rules") || /^(strict\w*|noImplicit\w+|enabled|typeCheckingMode)$/.test(key));
}

function isHarmless(difference: Difference): boolean {
  const { keys, gone, come, isNew } = difference;
  const key = keys.at(-1) ?? "";
  const isRule = keys.includes("rules");
  // A rule's name says nothing of its direction: `no-ignored-return`, `max-lines`.
  const isRuleLevel = isRule && [...gone, ...come].every((value) => /^(off|warn|error|[012])$/.test(value));
  if (!isRule && isUnder(NEUTRAL, difference)) return true;
  if (!isRuleLevel && isUnder(EXEMPTS, difference)) {
    return come.every((value) => levelOf(value) === 0 || BUILD_OUTPUT.test(value));
  }
  if (/^(addopts|commands)$/.test(key)) {
    return keepsChecking({ gone: isNew ? ["-"] : gone, come: isNew ? [`- ${come.join(" ")}`] : come });
  }

  const isNumber = [...gone, ...come].every((value) => /^\d+(\.\d+)?$/.test(value));
  if (isNumber && !isRuleLevel) {
    if (isUnder(FLOOR, difference)) return come.length > 0 && Number(come[0]) >= Number(gone[0] ?? 0);
    return isUnder(CEILING, difference) && Number(come[0]) <= Number(gone[0]);
  }
  const [then, now] = [gone, come].map((values) => values.map(levelOf));
  if (![...then, ...now].includes(-1)) {
    // What a missing setting stands for is not known, so it is taken at its worst.
    return now.length === 0 ? Math.max(...then) === 0 : Math.min(...now) >= (then.length > 0 ? Math.max(...then) : 2);
  }
  if (isNew && keys.at(-2) === "plugins") return true;
  if (keys.length > 0 && !COVERS.test(key) || isNew && NARROWS.test(key)) return false;
  return gone.every((value) => value.startsWith("!") || come.some((wider) => widens(wider, value))) &&
    come.every((value) => BUILD_OUTPUT.test(value) || !/^!|disable/i.test(value));
}

/** Whether `*.{ts,tsx}` takes the place of `*.ts`, or a strict preset that of the recommended one. */
function widens(wider: string, value: string): boolean {
  const [, start, items, end] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(wider) ?? [];
  return wider === value.replace("recommended", "strict") ||
    Boolean(items?.split(",").some((item) => start + item + end === value));
}
