/** The licences of the libraries that a build holds, which must travel with it. */
import { namesIn } from "../hooks/adapters/disk.ts";
import { outputOf } from "./repo.ts";

interface Graph {
  readonly modules: readonly { npmPackage?: string }[];
  readonly npmPackages: Record<string, { name: string; version: string; dependencies: string[]; localPath: string }>;
}

export async function thirdPartyLicences(): Promise<string> {
  const graph: Graph = JSON.parse(await outputOf(Deno.execPath(), ["info", "--json", "mod.ts"]));
  const used = new Set(graph.modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of used) graph.npmPackages[id].dependencies.forEach((dependency) => used.add(dependency));
  return [...used].sort().flatMap((id) => {
    const { name, version, localPath } = graph.npmPackages[id];
    return namesIn(localPath)!.filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `===== ${name} ${version}\n\n${Deno.readTextFileSync(`${localPath}/${file}`).trim()}\n`);
  }).join("\n");
}
