/** Tells a subagent's real answer, however short, from one that delivers nothing. */
import { MAX_EMPTY_ANSWER_CHARS } from "./limits.ts";

/** An error in the API's or a tool's own form. */
const RAW_ERROR = /^(?:API Error(?::| \(|$).*|<(?:tool_use_)?error>[^]*>|\{\s*"(?:type"\s*:\s*")?error"[^]*\})$/;
const ERROR = new RegExp(
  "^(?:(?:Tool (?:use |call )?|InputValidation)?Error(?::|$)|Exit code [1-9]|\\[Request interrupted|" +
    "(?:Request timed out|Prompt is too long|Credit balance is too low|Internal server error|Overloaded)\\W*$)",
  "i",
);
/** An error that goes on in the agent's own words is an account of the failure. */
const ACCOUNT = /\bI\b|\b(?:we|so|because|therefore|instead)\b/;

const FILLER =
  "(?:(?:ok(?:ay)?|alright|sure|great|good|perfect|got it|understood|i understand(?: the (?:task|request))?|right|now|next|first|then|so|and)\\W+)*";
const PLAN = "(?:let me(?! know)|let's|i(?:'ll| will| shall|'m going to| am going to|'m about to| need to))";
const WORK = "(?:(?:now|first|next|also|just|quickly|then|go ahead and) )*(?:start|begin|look|take|check|search|read|" +
  "examine|explore|investigate|analy[sz]e|review|inspect|run|try|see|find|grep|open|list|get|gather|dig|work|write|" +
  "create|add|fix|update|implement|make|do|continue|proceed|verify|test|scan|trace|edit|apply|help|report|use|" +
  "compile|summari[sz]e|fetch|refactor|build|go|figure|locate|identify|confirm|handle|research|put|prepare)\\b";
const ONGOING = "(?:i(?:'m| am) (?:now |still )?)?(?:starting|looking|checking|searching|reading|examining|exploring|" +
  "investigating|analy[sz]ing|reviewing|running|working)\\b";
const ANNOUNCES = new RegExp(`^${FILLER}(?:${PLAN} ${WORK}|${ONGOING}.*(?:\\.\\.\\.|…|:|\\bnow\\W*|on it\\W*)$)`, "i");
/** What follows a colon is the thing that was announced, and a condition says why the work has stopped. */
const INFORMS = /: \S|\b(?:but|unless|cannot|can't|(?:if|once|when) you|the user|permission|access to)\b/i;
const SAYS_NOTHING = new RegExp(`^${FILLER}(?:one moment|on it|stand by|please wait|will do)?\\W*$`, "i");

/** What is wrong with an answer, to follow "Your answer", or nothing when it delivers something. */
export function lackIn(answer: string): string | undefined {
  const text = answer.trim().replaceAll("’", "'");
  if (/^(?:\.{2,}|…|\(no (?:content|output)\))?$/i.test(text)) return "is empty";
  if (text.length > MAX_EMPTY_ANSWER_CHARS) return;
  const sentences = text.split(/(?<=[.!?…])\s+|\n+|\s[—–]\s/).map((part) => part.trim()).filter(Boolean);
  const bareError = RAW_ERROR.test(text) || ERROR.test(text) && sentences.length <= 2;
  if (bareError && !ACCOUNT.test(text)) return "is only an error message";
  const promises = (sentence: string): boolean => ANNOUNCES.test(sentence) && !INFORMS.test(sentence);
  const idle = (sentence: string): boolean => promises(sentence) || SAYS_NOTHING.test(`${sentence} `);
  if (sentences.some(promises) && sentences.every(idle)) return "only announces work that is still to come";
}
