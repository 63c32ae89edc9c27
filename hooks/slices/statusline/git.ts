/** The repository's state, from a cache that keeps git from running every second. */
import type { Changes } from "../../adapters/git_summary.ts";
import type { StatusView } from "../../kernel/slice.ts";
import type { Host } from "../../kernel/world.ts";
import { GIT_CACHE_MS, GIT_TIMEOUT_MS, SLOW_GIT_CACHE_MS } from "./limits.ts";

type Known = Partial<Changes> | null;

interface Cached {
  readonly root: string;
  readonly at: number;
  readonly keptMs: number;
  readonly known: Known;
}

export async function gitState({ world, cwd, session }: StatusView, host: Host): Promise<Known> {
  const checkout = world.files.checkout(cwd);
  if (!checkout) return null;
  const { root, gitDir } = checkout;
  const name = `${session}/statusline-git`;
  const cached = world.store.get<Cached>(name);
  const age = world.clock.now() - (cached?.at ?? 0);
  if (cached?.root === root && age >= 0 && age < cached.keptMs) return cached.known;

  const keep = (known: Known, keptMs: number): Known => {
    world.store.put(name, { root, at: world.clock.now(), keptMs, known } satisfies Cached);
    return known;
  };
  const branch = /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(world.files.read(`${gitDir}/HEAD`, 1000) ?? "")?.[1];
  const bare = branch ? { branch } : null;
  // Claude Code ends a status line that is still running at the next update, which must then have something to show.
  keep(cached?.root === root && cached.known?.branch === branch ? cached.known : bare, GIT_CACHE_MS);
  const { changesIn } = await import("../../adapters/git_summary.ts");
  return await changesIn(host, root, GIT_TIMEOUT_MS)
    .then((changes) => keep(changes ?? bare, GIT_CACHE_MS), () => keep(bare, SLOW_GIT_CACHE_MS));
}
