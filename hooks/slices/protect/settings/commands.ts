/** Whether the commands of a script or a CI step still check all that they did. */
import { lacking } from "../change.ts";
import { MAX_COMPARED_LINES } from "../limits.ts";
import type { Difference } from "./leaves.ts";

/** Words that let a failure through, or narrow what is checked. */
const WEAKENS =
  /^([|;&#].*|.*;|-[kmt]|--?(ignore|exclude|skip|deselect|grep|filter|no-|quiet|exit-zero|pass-?with|test(Path|Name)|only|max-warnings=?[^0]).*|.*[._](test|spec)\.\w+)$/i;
const ENDS_EARLY = /^(exit( 0)?|return( 0)?|set \+e)$/;
/** These check nothing, as in the test script that `npm init` writes. */
const IDLE = /^(echo\b[^|;>]*|exit 1|true|:)$/;
/** These set a job up, or ship what it has made. */
const CHORE =
  /^(sudo )?((npm|pnpm|yarn|bun|pip3?|uv( pip)?|poetry|apt(-get)?|brew|go|cargo|gem|bundle)( -y)? (i|install|ci|sync|update|publish)|gh release|docker (login|push|tag)|git (config|push|tag)|mkdir|cp|tar|zip)( [^|;]*)?$/;

export function keepsChecking({ gone, come }: Pick<Difference, "gone" | "come">): boolean {
  if (gone.length + come.length > MAX_COMPARED_LINES) return false;
  const [then, now] = [gone, come].map((lines) => lines.flatMap((line) => line.split("&&")).map((part) => part.trim()));
  const fallbacks = (lines: readonly string[]): number => lines.join(" ").split("||").length;
  if (gone.length > 0 && fallbacks(come) > fallbacks(gone)) return false;
  return !lacking(now, then).some((part) => ENDS_EARLY.test(part)) &&
    lacking(then, now).every((old) => IDLE.test(old) || CHORE.test(old) || now.some((part) => goesFurther(old, part)));
}

function goesFurther(old: string, changed: string): boolean {
  const [then, now] = [old, changed].map((part) =>
    part.replace(/^(cross-env +)?(\w+=\S* +)+/, "").replace(/^(npm|pnpm|yarn)( run)? /, "npm ").replace(
      "--max-warnings ",
      "--max-warnings=",
    ).split(/\s+/)
  );
  const isOptions = then[0].startsWith("-");
  return (isOptions || then[0] === now[0]) &&
    lacking(then, now).every((word) =>
      word.startsWith("--") ? WEAKENS.test(word) : word === "src" && now.includes(".")
    ) &&
    !lacking(now, then).some((word) => WEAKENS.test(word));
}
