const UNIT_MS: Readonly<Record<string, number>> = { h: 3_600_000, m: 60_000, s: 1000 };
const PART = /(\d+(?:\.\d+)?) ?(h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?/gy;

/** The milliseconds in a text such as `30m`, `1.5h` or `1h 30min`, or null if it is no such text. */
export function durationMs(text: string): number | null {
  const typed = text.trim().toLowerCase();
  const parts = [...typed.matchAll(PART)];
  if (typed === "" || parts.map(([part]) => part).join("") !== typed) return null;
  return Math.round(parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit[0]], 0));
}
