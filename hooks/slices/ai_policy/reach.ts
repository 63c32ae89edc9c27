/** Which GitHub repositories a call reaches, each as `owner/name` in lower case. */
import type { Call } from "../../kernel/shell/script.ts";

const HOST =
  /^(?:(?:git\+)?(?:https?|ssh|git):\/\/)?(?:[^@/\s]+@)?(?:(?:www\.|codeload\.)?github\.com|raw\.githubusercontent\.com|api\.github\.com\/repos)[:/]/i;
/** First parts of a github.com path that are no owner. */
const SITE_PAGE =
  /^(about|advisories|apps|features|login|marketplace|orgs|search|settings|sponsors|topics|users|user-attachments)\//;
const GIT_NETWORK = /^(clone|fetch|pull|push|ls-remote|submodule)$/;
const GH_IN_REPOSITORY = /^(pr|issue|release|run|workflow|label|repo|discussion)$/;
const GH_VALUED =
  "-R --repo -b --body -t --title -m -f -F --field --raw-field -H --header -X --method -q --jq --json --branch"
    .split(" ");

/** The repository that a path such as `owner/name/pull/1` starts with. */
function repositoryAt(path: string): string[] {
  const name = /^([a-z\d][a-z\d-]*\/(?!\.+(?:[/?#]|$))[\w.-]+?)(?:\.git)?(?:[/?#]|$)/.exec(path.toLowerCase())?.[1];
  return name && !SITE_PAGE.test(name) ? [name] : [];
}

/** The repository of an address on GitHub, as a list of one or none. */
export function repositoryOfUrl(url: string): string[] {
  return HOST.test(url) ? repositoryAt(url.replace(HOST, "")) : [];
}

/** The repositories that a call names. */
export function namedBy(call: Call): string[] {
  if (call.program === "git" && !GIT_NETWORK.test(call.args[0]?.text)) return [];
  if (call.program !== "gh") return call.args.flatMap(({ text }) => repositoryOfUrl(text));
  const { operands, values } = call.parse(GH_VALUED);
  const [group, ...rest] = operands.map(({ text }) => text);
  const chosen = [...values("-R", "--repo"), ...call.env.GH_REPO ? [call.env.GH_REPO] : []].map(({ text }) => text);
  const short = group === "repo" && rest[0] !== "create" ? rest.slice(1, 2) : [];
  const endpoints = group === "api" ? rest.flatMap((path) => /^\/?repos\/(.*)/.exec(path)?.[1] ?? []) : [];
  return [
    ...[...chosen, ...rest].flatMap(repositoryOfUrl),
    ...[...chosen, ...short, ...endpoints].flatMap(repositoryAt),
  ];
}

/** The repositories that a call which names none reaches through its folder's remotes. */
export async function impliedBy(
  call: Call,
  remotesOf: (dir: string) => Promise<Record<string, string>>,
): Promise<string[]> {
  const [verb = "", ...rest] = call.operands().map(({ text }) => text);
  const implies = call.program === "git"
    ? /^(fetch|pull|push|ls-remote)$/.test(verb)
    : call.program === "gh" && !call.hasFlag("-R", "--repo", "--help") &&
      (GH_IN_REPOSITORY.test(verb) && !/^repo (create|clone|list)$/.test(`${verb} ${rest[0]}`) ||
        verb === "api" && rest.some((path) => path.includes("{owner}")));
  if (!implies || call.cwd === null) return [];
  const remotes = await remotesOf(call.cwd);
  // In a fork, gh works on the upstream repository.
  const names = call.program === "gh" ? ["upstream", "github", "origin"] : [rest[0] ?? "origin"];
  return names.filter((name) => Object.hasOwn(remotes, name)).slice(0, 1).map((name) => remotes[name]);
}
