/** What a file is, going by its name. Each test takes a name or a relative path, and looks at every part of it. */

const anyPart = (...names: string[]): RegExp => new RegExp(`(^|/)(${names.join("|")})(/|$)`);

/** The end of a glob that takes all of a folder. */
export const EVERYTHING_IN = /\/(\.?\*+|\.\[.*|\.\?.*)$/;

/** Nobody writes these by hand, wherever they lie and whatever git says of them. */
const MACHINE_MADE = anyPart(
  "node_modules|bower_components|__pycache__|site-packages|DerivedData|\\.DS_Store|Thumbs\\.db|nohup\\.out|\\.pnpm-store",
  "\\.[\\w-]*cache|\\.(venv|tox|nox|next|nuxt|turbo|svelte-kit|vite|astro|angular|expo|docusaurus|dart_tool|nyc_output)",
  "\\.(coverage(\\.[^/]*)?|hypothesis|ipynb_checkpoints|terraform|stack-work|eggs|Trash)|[^/]*\\.(egg-info|dSYM)",
  "[^/]*\\.(py[co]|class|tsbuildinfo|pid|sock)",
  "\\.npm|\\.m2/repository|\\.gradle/caches|\\.cargo/(registry|git)|go/pkg|Library/Caches|\\.bun/install|\\.yarn/cache",
  "var/cache|var/lib/apt/lists|var/lib/(dpkg|apt)/lock[^/]*",
);

/** Output by convention, unless git tracks it. */
const OUTPUT_FOLDER = anyPart(
  "dist|dist-[\\w-]+|_?build|\\.build|cmake-build-[\\w-]+|target|out|\\.output|obj|coverage|htmlcov|venv|\\.gradle|Pods|_site",
  "\\.?te?mp|cache|test-results|playwright-report|storybook-static|cdk\\.out|\\.serverless|zig-out|CMakeFiles",
);

const OUTPUT_FILE = anyPart(
  "[^/]*\\.(log|log\\.\\d+|te?mp|o|obj|a|so|dylib|out|prof|pprof|cpuprofile|lcov|gcda|gcno|swp|rej|whl|map|aux|lockb?)",
  "package-lock\\.json|pnpm-lock\\.yaml|go\\.sum|coverage[^/]*\\.(xml|json|txt|html)|lcov\\.info|junit\\.xml|CMakeCache\\.txt",
);

/** Output when git ignores it by this very name. */
const IGNORED_OUTPUT = anyPart(
  "bin|lib|es|esm|cjs|gen|_*generated_*|vendor|deps|env|public|site|logs?|reports?|release|debug|artifacts|\\.(vercel|netlify|yarn)",
  "[^/]*\\.([cm]?js|d\\.ts|css|exe|dll|jar|wasm|test|tgz|vsix|gem|gen\\.\\w+|pb\\.go)",
);
const LOCAL_SETTINGS = /local|secret|config|credential/i;

const DATABASE = anyPart(
  "[^/]*\\.(db|db3|sqlite3?|duckdb|rdb|aof|mdb|ibd|realm)(-wal)?",
  "\\.?(pg|postgres(ql)?|mysql|mariadb|mongo(db)?|redis|db)[-_]?data|data/(db|postgres(ql)?|mysql|mongo(db)?|redis)",
  "var/(lib/)?(postgres(ql)?[^/]*|pgsql|mysql|mariadb|mongo(db)?|redis|elasticsearch|clickhouse|cassandra|etcd|influxdb2?)",
);

const BACKUP = anyPart(
  "\\.?([\\w-]+[-_.])?([Bb]ackups?|dumps)|snapshots|Backups\\.backupdb",
  "[^/]*\\.(dump|backup|(sql|dump|tar)\\.(gz|xz|bz2|zst))|[^/]*(backup|dump|snapshot)[^/]*\\.(sql|tar|tgz|zip|gz|json)",
);

/** Whether a path is a dependency folder, a cache or a compiler's leftover, so that no fact is needed. */
export function isMachineMade(path: string): boolean {
  return MACHINE_MADE.test(path);
}

/** Whether a file that git does not track can be built again. */
export function isRebuildable(path: string): boolean {
  return MACHINE_MADE.test(path) || OUTPUT_FOLDER.test(path) || OUTPUT_FILE.test(path);
}

/** Whether a path lies in a folder of source code, where `cache/` or `build/` is more likely a new module. */
export function isAmongSources(path: string): boolean {
  return !path.startsWith("/") && /(^|\/)(src|lib|pkg|internal|cmd)(\/|$)/.test(path);
}

/** Whether a file that is tracked, or lies among sources, can be built again. */
export function isRebuildableSource(path: string): boolean {
  return MACHINE_MADE.test(path) || OUTPUT_FILE.test(path) || /(^|\/)dist\//.test(path);
}

/** Whether what a `.gitignore` line names is output. What is not, such as `.env` or `uploads/`, may be the only copy. */
export function isIgnoredOutput(name: string): boolean {
  return IGNORED_OUTPUT.test(name) && !LOCAL_SETTINGS.test(name);
}

export function isDatabase(path: string): boolean {
  return DATABASE.test(path);
}

export function isBackup(path: string): boolean {
  return BACKUP.test(path);
}
