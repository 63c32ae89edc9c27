/** Where things are on this machine. Paths have forward slashes on every platform. */
export interface Places {
  readonly home: string;
  /** Claude Code's config folder. */
  readonly claude: string;
  /** claudetto's data folder. */
  readonly data: string;
  readonly temp: string;
  readonly os: string;
}

export interface EnvPort {
  get(name: string): string | null;
  places(): Places;
  /** Which claudetto is running. */
  build(): { readonly version: string; readonly commit: string };
}

export interface ClockPort {
  /** Milliseconds since 1970. It stands still during one hook event. */
  now(): number;
  /** The name of the local time zone. */
  zone(): string;
}
