import { dirname, resolve } from "pathe";
import { gitList } from "../../adapters/git_process.ts";
import { type Cli, command, JSON_FLAG } from "../../kernel/command.ts";
import { count, listOf, oneLine, shortPath } from "../../kernel/text.ts";
import { LIST_TIMEOUT_MS, MAX_RULE_BYTES, MAX_RULE_FILES } from "./limits.ts";
import { patternsIn } from "./patterns.ts";
import { type Review, reviewPatterns, reviewRule } from "./review.ts";

export default command({
  operands: "[FILE|FOLDER…]",
  details:
    "Checks each rule's front matter, and tests its `paths` against the files that git lists. The default is this\n" +
    "project's .claude/rules. It exits 1 on a fault.",
  flags: {
    glob: { value: "PATTERN", multiple: true, doc: "Test a pattern that is in no file yet" },
    user: { doc: "Check your own rules, in Claude Code's config folder, against this project" },
    ...JSON_FLAG,
  },
  async run(cli, { glob, user, json }, operands): Promise<number> {
    const { world: { files, env }, terminal } = cli;
    const top = files.checkout(cli.cwd)?.root;
    if (!top) throw new Error(`Cannot test any pattern: ${cli.cwd} is not in a git repository`);
    const own = `${env.places().claude}/rules`;
    const named = operands.map((operand) => resolve(cli.cwd, operand));
    if (user) named.push(own);
    if (named.length === 0 && !glob) {
      named.push(files.nearest(cli.cwd, [".claude/rules"], top) ?? `${top}/.claude/rules`);
    }

    const listings = new Map<string, Promise<string[]>>();
    const filesIn = (dir: string): Promise<string[]> =>
      listings.set(dir, listings.get(dir) ?? listed(cli, dir)).get(dir)!;
    const rules: (Review & { file: string })[] = [];
    if (glob) rules.push({ file: "--glob", ...reviewPatterns(glob.flatMap(patternsIn), await filesIn(top)) });
    for (const path of ruleFilesIn(cli, named)) {
      // Patterns count from the folder that holds `.claude`.
      const holder = /^(.*)\/\.claude\/rules\//.exec(path)?.[1];
      const base = holder?.startsWith(`${top}/`) && !path.startsWith(`${own}/`) ? holder : top;
      rules.push({ file: shortPath(path, cli.cwd), ...reviewFile(cli, path, await filesIn(base)) });
    }

    const faulty = rules.filter(({ faults }) => faults.length > 0).length;
    if (json) terminal.json({ rules });
    else {terminal.print([
        ...rules.flatMap((rule) => linesOf(cli, rule)),
        `${count(rules.length, "rule")}, ${faulty} with faults.`,
      ].join("\n"));}
    return Number(faulty > 0);
  },
});

/** Tracked files, and new ones that git does not ignore. */
async function listed({ host }: Cli, dir: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = await gitList(host, dir, args, { timeoutMs: LIST_TIMEOUT_MS });
  if (!paths) throw new Error(`Cannot list the files in ${dir}: git is missing, or failed`);
  return [...new Set(paths)];
}

function ruleFilesIn({ world: { files } }: Cli, named: readonly string[]): string[] {
  for (const path of named) {
    if (!files.stat(path)) throw new Error(`Cannot check ${path}: there is no such file or folder`);
  }
  const found: string[] = [];
  const seen = new Set<string>();
  const visit = (path: string): void => {
    const real = files.realPath(path);
    if (seen.has(real)) return;
    if (seen.add(real).size > MAX_RULE_FILES) {
      throw new Error(`Cannot check ${dirname(path)}: it takes at most ${MAX_RULE_FILES} files and folders`);
    }
    if (files.stat(path)?.kind === "folder") files.list(path)?.forEach((name) => visit(`${path}/${name}`));
    else if (/\.mdc?$/i.test(path) || named.includes(path)) found.push(path);
  };
  named.forEach(visit);
  return found;
}

function reviewFile({ world }: Cli, path: string, files: readonly string[]): Review {
  const never = (fault: string): Review => ({ loads: 0, patterns: [], faults: [fault] });
  if (!path.endsWith(".md")) return never("Claude Code reads only files that end in `.md`");
  const text = world.files.read(path, MAX_RULE_BYTES);
  return text === null ? never(`it is not a file of at most ${MAX_RULE_BYTES / 2 ** 20} MiB`) : reviewRule(text, files);
}

function linesOf(
  { terminal: { colors } }: Cli,
  { file, loads, patterns, faults }: Review & { file: string },
): string[] {
  const when = loads === "always" ? "always loads" : `loads with ${count(loads, "file")}`;
  return [
    `${faults.length > 0 ? colors.red("FAIL") : colors.green("ok  ")} ${oneLine(file, 300)}${
      faults.length > 0 ? "" : `: ${when}`
    }`,
    ...patterns.filter(({ matches }) => matches > 0).map(({ pattern, matches, examples }) =>
      colors.dim(
        `     ${oneLine(pattern)}: ${
          listOf([...examples, ...matches > examples.length ? [`${matches - examples.length} more`] : []], 4)
        }`,
      )
    ),
    ...faults.map((fault) => `     ${oneLine(fault, 500)}`),
  ];
}
