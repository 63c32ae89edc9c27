/** With other paths a rule asks other questions. This fits a capture's facts to those that its replay asks. */
import { answerFrom } from "../hooks/kernel/world.ts";
import type { Case } from "./case.ts";
import { recording, stating } from "./facts.ts";
import { playStep, storeOf } from "./play.ts";

const shapeOf = (key: string): string => key.replace(/[0-9a-f]{16}/g, "#");

/** A captured case of one step, with the facts that it reads where it now lies. */
export async function refitted(labCase: Case): Promise<Case> {
  const store = storeOf(labCase);
  const unclaimed = new Map(Object.entries(labCase.facts ?? {}));
  let isWhole = true;
  const source = stating(labCase.facts ?? {}, (request, key) => {
    // The project has other folders above it now, and those hold nothing.
    if (request.port.name === "files") return request.method === "realPath" ? request.args[0] : null;
    if (request.port.name !== "store") {
      isWhole = false;
      throw new Error(`the case lacks the fact ${key}`);
    }
    // A name in the store may be the hash of a path.
    const twin = [...unclaimed].find(([known]) => shapeOf(known) === shapeOf(key));
    return twin && unclaimed.delete(twin[0]) ? twin[1] : answerFrom(store, request);
  });
  const facts = {};
  await playStep(labCase, labCase.steps[0], recording(source, facts));
  return isWhole ? { ...labCase, facts } : labCase;
}
