/** GitHub through the user's own `gh`, so that claudetto never holds a token. */
import { clip } from "../kernel/text.ts";
import type { Host } from "../kernel/world.ts";
import { GH_TIMEOUT_MS, MAX_QUOTED_CHARS } from "../slices/ai_policy/limits.ts";
import type { GitHub, PolicyFile } from "../slices/ai_policy/ports.ts";
import { repositoryOfUrl } from "../slices/ai_policy/reach.ts";
import { gitOutput } from "./git_process.ts";
import { placesOf } from "./host.ts";
import { type Ran, runProgram } from "./process.ts";

const POLICY_FILES = ["AI_POLICY.md", "AGENTS.md", "CLAUDE.md"];

export default function githubPort(host: Host): GitHub {
  const api = (...args: string[]): Promise<Ran | null> =>
    runProgram(host, "gh", ["api", ...args], {
      cwd: placesOf(host).home,
      timeoutMs: GH_TIMEOUT_MS,
      env: { GH_HOST: "github.com", GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1" },
    }).catch(() => null);

  return {
    async owners(): Promise<string[] | null> {
      const answers = await Promise.all([
        api("user", "--jq", ".login"),
        api("user/orgs", "--paginate", "--jq", ".[].login"),
      ]);
      if (answers.some((ran) => ran?.code !== 0)) return null;
      return answers.flatMap((ran) => ran!.stdout.toLowerCase().match(/\S+/g) ?? []);
    },

    async policyFiles(repository): Promise<PolicyFile[] | null> {
      const answers = await Promise.all(
        POLICY_FILES.map((name) =>
          api(`repos/${repository}/contents/${name}`, "-H", "Accept: application/vnd.github.raw+json")
        ),
      );
      if (answers.some((ran) => ran?.code !== 0 && !ran?.stderr.includes("HTTP 404"))) return null;
      return answers.flatMap((ran, at) =>
        ran!.code === 0 ? [{ name: POLICY_FILES[at], text: clip(ran!.stdout, MAX_QUOTED_CHARS) }] : []
      );
    },

    async remotes(dir): Promise<Record<string, string>> {
      const listed = await gitOutput(host, dir, ["config", "--get-regexp", "^remote\\..*\\.url$"]).catch(() => null);
      return Object.fromEntries(
        [...(listed ?? "").matchAll(/^remote\.(.+?)\.url (.+)/gm)]
          .flatMap(([, name, url]) => repositoryOfUrl(url).map((repository) => [name, repository])),
      );
    },
  };
}
