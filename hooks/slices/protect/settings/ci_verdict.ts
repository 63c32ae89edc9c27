/** Which changes to a CI pipeline are known to be harmless or stricter. */
import { lacking } from "../change.ts";
import { keepsChecking } from "./commands.ts";
import type { Difference, Leaf } from "./leaves.ts";

/** Where and on what a job runs, and what it is called. */
const NEUTRAL =
  /^(name|displayName|label|description|id|runs-on|image|vmImage|[\w-]*version|cache[\w-]*|timeout[\w-]*|concurrency|fetch-depth|retention-days|path|interval|[A-Z_]*_(TOKEN|KEY|VERSION))$/;
const COMMAND = /^(run|(before_|after_)?script|commands?|bash)$/;
/** Settings whose presence lets a failure through, or keeps a job from running. */
const GATE =
  /^(if|when|unless|condition|only|except|rules|filters|skip|ignore|exclude|paths|[\w-]+-ignore|continue-?on-?error|allow_failures?|soft_fail|failure)$/i;
const ALWAYS = /^(\$\{\{ *)?(always|failure|success)\(\)( *\}\})?$/;

/** The differences that may loosen a pipeline, which had the settings `before`. */
export function looseSteps(all: readonly Difference[], before: readonly Leaf[]): Difference[] {
  const jobOf = (keys: readonly string[]): string => keys.slice(0, keys[0] === "jobs" ? 2 : 1).join("\n");
  const jobs = new Set(before.map(([keys]) => jobOf(keys)));
  // At the top of a file, a new key may be a gate over all jobs.
  const isInNewJob = ({ keys }: Difference): boolean =>
    !jobs.has(jobOf(keys)) && keys.length > 1 && !/^(workflow|default|on)$/.test(keys[0]);
  return all.filter((difference) => !isInNewJob(difference) && !isHarmless(difference));
}

function isHarmless(difference: Difference): boolean {
  const { keys, gone, come, isNew } = difference;
  const key = keys.at(-1) ?? "";
  if (NEUTRAL.test(key) || keys[0] === "concurrency") return true;
  const movesOn = keys.at(-2) === "matrix" && come.length >= gone.length &&
    [...gone, ...come].every((value) => /^\d[\d.x]*$/.test(value));
  if (movesOn) return true;
  if (COMMAND.test(key)) return keepsChecking(difference);
  if (key === "uses") {
    const [then, now] = [gone, come].map((actions) => actions.map((action) => action.split("@")[0]));
    return lacking(then, now).length === 0;
  }
  if (keys.some((one) => GATE.test(one))) {
    return come.every((value) => /error|fail/i.test(key) ? value === "false" : ALWAYS.test(value));
  }
  // A trigger with no filter is a null, and the first filter narrows it.
  if (key === "branches" && isNew) return false;
  return gone.every((value) => value === "null" && keys.length < 2) &&
    (keys.length > 0 || !come.some((line) => /catchError|\|\||when\b|returnStatus/.test(line)));
}
