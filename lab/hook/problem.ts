/** A way in which a hook breaks its contract with Claude Code, or comes close to it. */
export interface Problem {
  /** An error means that the hook does not do what it was written for. */
  severity: "error" | "warning";
  /** A stable name for the kind of problem, such as `exit-code`. */
  code: string;
  /** The fact, then what to do. */
  message: string;
}

/** A problem that fails the check. */
export function error(code: string, message: string): Problem {
  return { severity: "error", code, message };
}

/** A problem that is worth a look. */
export function warning(code: string, message: string): Problem {
  return { severity: "warning", code, message };
}
