/** cc-safety-net, the fastest guard of this kind that runs here. */
import { npmTool } from "../tools.ts";

export const PEER = "cc-safety-net 2.4.5";

/** Its hook's command line, with no `npx` in between. */
export async function peerHook(): Promise<string[]> {
  const installed = `${await npmTool("cc-safety-net@2.4.5")}/node_modules/cc-safety-net`;
  return ["node", `${installed}/dist/bin/cc-safety-net.js`, "hook", "--coding-cli"];
}
