import { parse } from "unbash";
import { pathIn } from "./call.ts";
import { MAX_COMMAND_LENGTH } from "./limits.ts";
import { MARKED, newShell, PastLimit, type Place, Reading } from "./reading.ts";
import type { Script, Surroundings } from "./script.ts";
import { inSubshell, walkScript } from "./walk.ts";

/** Finds the programs that a Bash command would run, without running anything. It never throws. */
export function readBash(text: string, around: Surroundings): Script {
  return readWithinLimits(
    text,
    around,
    (clean, start) => inSubshell(start, (place) => walkScript(parse(clean), place)),
  );
}

/** Gives a reader its starting place, and turns a passed limit or a fault into a part that was not seen. */
export function readWithinLimits(
  text: string,
  around: Surroundings,
  read: (text: string, start: Place) => void,
): Script {
  const reading = new Reading(around);
  try {
    if (text.length > MAX_COMMAND_LENGTH) throw new PastLimit("too-large", "it is over 1 MB long");
    read(MARKED.test(text) ? text.split(MARKED).join("\uFFFD") : text, {
      reading,
      shell: newShell(pathIn(null, around.cwd)),
      depth: 0,
      branch: null,
      env: {},
      wrappers: [],
      parent: null,
      redirects: [],
      stdin: null,
      pipedFrom: null,
      printed: null,
      remote: false,
      absent: [],
      file: null,
      positioned: true,
      span: null,
      active: [],
    });
  } catch (error) {
    const { kind, message } = error instanceof PastLimit
      ? error
      : new PastLimit(error instanceof RangeError ? "too-deep" : "syntax", `reading it failed (${error})`);
    reading.unseen.push({ kind, why: message, from: [], file: null });
  }
  return { calls: reading.calls, unseen: reading.unseen };
}
