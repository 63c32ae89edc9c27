/** Times as the user's own clock shows them. */

const DAY_MS = 86_400_000;

/** Gives a time as "2026-03-14 09:05". */
export type LocalTime = (time: string | number) => string;

export function localTimeIn(timeZone: string): LocalTime {
  // Swedish writes dates as ISO 8601 does.
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  return (time) => format.format(new Date(time));
}

/** The ISO week of a local time, as "2026-W11". */
export function weekOf(local: string): string {
  const day = new Date(local.slice(0, 10));
  const thursday = new Date(day.getTime() + (3 - (day.getUTCDay() + 6) % 7) * DAY_MS);
  const year = thursday.getUTCFullYear();
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / DAY_MS / 7) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}
