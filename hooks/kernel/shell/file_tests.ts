import type { AndOr, PipelineNode, Word } from "unbash";
import { pathIn } from "./call.ts";
import { expandText } from "./expand.ts";
import type { Place } from "./reading.ts";

/** The place after a command has succeeded or failed. If it was a test such as `[ -f a ]`, `a` may now be absent. */
export function afterTest(node: PipelineNode | AndOr | undefined, succeeded: boolean, place: Place): Place {
  if (node?.type === "Pipeline" && node.commands.length === 1) {
    return afterTest(node.commands[0], succeeded !== (node.prefixes.at(-1)?.type === "Negation"), place);
  }
  let test: { negated: boolean; operator: string; operand?: Word } | undefined;
  if (node?.type === "TestCommand") {
    const { expression } = node;
    const inner = expression.type === "TestNot" ? expression.operand : expression;
    if (inner.type === "TestUnary") {
      test = { negated: inner !== expression, operator: inner.operator, operand: inner.operand };
    }
  } else if (node?.type === "Command" && /^(\[|test)$/.test(node.name?.text ?? "")) {
    const negated = node.args[0]?.text === "!";
    const [operator, operand, ...rest] = node.args.slice(Number(negated));
    if (operand?.type === "Word" && rest.length < 2) test = { negated, operator: operator.text, operand };
  }
  // A substitution in the path has been read once already.
  if (
    !test?.operand || test.negated !== succeeded || !/^-[efs]$/.test(test.operator) || /[(`]/.test(test.operand.text)
  ) return place;
  const path = pathIn(place.shell.cwd, expandText(test.operand, place));
  return path ? { ...place, absent: [...place.absent.slice(-100), path] } : place;
}
