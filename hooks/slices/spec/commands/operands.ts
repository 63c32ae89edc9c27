import { UsageError } from "../../../kernel/command.ts";
import { code } from "../../../kernel/text.ts";

export const PACKAGE = "[ID/]PACKAGE";

/** The operands, once they are known to hold each of `needed` and at most `optional` more. */
export function operandsOf(operands: string[], needed: readonly string[], optional = 0): string[] {
  if (operands.length < needed.length) throw new UsageError(`Cannot go on: name ${needed[operands.length]}.`);
  const extra = operands[needed.length + optional];
  if (extra !== undefined) throw new UsageError(`Cannot use ${code(extra)}: it is one operand too many.`);
  return operands;
}
