import type { Host } from "../kernel/world.ts";
import type { Formatters, Formatting } from "../slices/format/ports.ts";
import { unlessAbsent } from "./disk.ts";
import { runProgram, TimeoutError } from "./process.ts";

const ENV = { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" };

export default function formattersPort(host: Host): Formatters {
  return {
    async format(path, { program, cwd, runs }, timeoutMs): Promise<Formatting> {
      const read = (): Uint8Array | null => unlessAbsent(() => Deno.readFileSync(path));
      const original = read();
      if (!original) return { changed: false, late: false };
      const deadline = performance.now() + timeoutMs;
      let [good, late] = [original, false];
      for (const args of runs) {
        const options = { cwd, env: ENV, timeoutMs: Math.max(1, deadline - performance.now()) };
        const ran = await runProgram(host, program, [...args, path], options).catch((error) => {
          late = error instanceof TimeoutError;
        });
        const now = read();
        if (ran?.code === 0 && now && (now.length > 0 || isBlank(good))) good = now;
        // In place, so that the file keeps its owner, mode and hard links.
        else if (!now || !isSame(now, good)) Deno.writeFileSync(path, good);
        if (late) break;
      }
      return { changed: !isSame(good, original), late };
    },
  };
}

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

function isBlank(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes).trim() === "";
}
