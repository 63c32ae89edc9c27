export interface Head {
  /** Null when detached. */
  readonly branch: string | null;
  /** The short id. Null before the first commit. */
  readonly commit: string | null;
}

/** Facts from git that several slices need. Each is null without git or outside a repository; a late one throws. */
export interface GitPort {
  head(dir: string): Promise<Head | null>;
  /** The output of `git describe --tags --always`. */
  describe(dir: string): Promise<string | null>;
  /** Those of `names` that are tags. */
  existingTags(dir: string, names: readonly string[]): Promise<string[] | null>;
  /** Whether any tag's name holds a version. */
  hasVersionTag(dir: string): Promise<boolean | null>;
}
