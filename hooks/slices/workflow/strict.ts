/** Strict mode's rule counts as a guard, so that an untrusted project cannot switch it off. */
export const STRICT = { id: "workflow/deny-removed", outcome: "deny", optIn: true, firm: true } as const;
