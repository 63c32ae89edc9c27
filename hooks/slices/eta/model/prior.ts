/** A weight for each named input of the regression. */
export type Prior = Readonly<Record<string, number>>;

/** The duration that the model's scale is centred on. */
export const TYPICAL_SECONDS = 70;

/**
 * Where every project starts: fitted to 3,386 public turns by scripts/eta_prior.ts (see docs/eta-estimator.md). It holds no
 * weight for any single word. A summary counts from these, so give it a new name when they change.
 */
export const PRIOR: Prior = {
  constant: -0.09,
  length: 0.12,
  long: 0.15,
  first_turn: 0.18,
  last_duration: 0.16,
  last_tool_calls: -0.1,
  last_was_talk: -0.13,
  session_pace: 0.37,
  question: -0.24,
  ends_in_question: -0.18,
  slash_command: -0.17,
  asks_what: -0.15,
  request: 0.11,
  agrees: 0.25,
  choice: 0.1,
  lines: 0.02,
  heading: 0.1,
  list: -0.07,
  path: 0.09,
  code: -0.06,
  terse: 0.11,
  only_git: -0.07,
  opens_build: -0.03,
  opens_fix: 0.16,
  build: 0.05,
  fix: 0.25,
  refactor: 0.01,
  test: 0.11,
  review: 0.38,
  plan: 0.16,
  git: 0.1,
  tell: -0.17,
  muse: -0.1,
  all: 0.22,
  deep: 0.04,
  trouble: 0.22,
  go: 0.16,
  run: 0.15,
};
