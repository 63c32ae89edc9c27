/** One line of doctor's report. Only a `fail` makes it exit 1. */
export interface Remark {
  readonly level: "ok" | "note" | "warn" | "fail";
  readonly text: string;
  readonly fix?: string;
}

export function ok(text: string): Remark {
  return { level: "ok", text };
}

export function note(text: string): Remark {
  return { level: "note", text };
}

export function warn(text: string, fix?: string): Remark {
  return { level: "warn", text, fix };
}

export function fail(text: string, fix: string): Remark {
  return { level: "fail", text, fix };
}
