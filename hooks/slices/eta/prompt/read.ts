import { redact } from "../../../kernel/redact.ts";
import { oneLine } from "../../../kernel/text.ts";
import { PROMPT_CHARS, SUMMARY_CHARS } from "../limits.ts";
import { featuresOf } from "../model/features.ts";
import type { Asked } from "../turn.ts";
import { fold } from "../words.ts";
import { classify } from "./classify.ts";

/** The part of a prompt that is looked at, folded. */
export function foldPrompt(prompt: string): string {
  return fold(prompt.trim().slice(0, PROMPT_CHARS));
}

/** All that is kept of a prompt. */
export function readPrompt(prompt: string): Asked {
  const text = prompt.trim();
  return {
    category: classify(foldPrompt(text)),
    // Masked before it is cut: half a secret no longer looks like one.
    summary: oneLine(redact(text.slice(0, PROMPT_CHARS)), SUMMARY_CHARS),
    prompt_chars: text.length,
    features: featuresOf(text),
  };
}

/** Whether Claude Code wrote the prompt itself, to report on a background task or a local command. */
export function isFromClient(prompt: string): boolean {
  return /^\s*<(?:task-notification|local-command|system-reminder|bash-(?:input|stdout|stderr)|teammate-message)/.test(
    prompt,
  );
}
