export interface FileInfo {
  /** Of the target, when the path is a link. */
  readonly kind: "file" | "folder" | "other";
  readonly size: number;
  readonly mtimeMs: number;
  readonly link: boolean;
}

/** A git work tree, found without running git. */
export interface Checkout {
  /** The top of the work tree. */
  readonly root: string;
  /** The top of the main work tree: `root`, unless this is a linked worktree. */
  readonly main: string;
  readonly gitDir: string;
}

/** Paths are absolute. A missing file gives null; one that cannot be read throws. */
export interface FilesPort {
  /** The text of a regular file, without a byte-order mark. Null past `maxBytes` (default: `MAX_FILE_BYTES`). */
  read(path: string, maxBytes?: number): string | null;
  /** Whether the bytes of a regular file from `start` up to `end` hold a text. */
  holds(path: string, text: string, start: number, end: number): boolean;
  stat(path: string): FileInfo | null;
  /** The sorted names in a folder. */
  list(dir: string): string[] | null;
  /** The path with links resolved, as far as it exists. */
  realPath(path: string): string;
  /** The first of `names` that exists in `dir` or above it, looking no higher than `top`. */
  nearest(dir: string, names: readonly string[], top?: string): string | null;
  /** The path of a program on `PATH`. */
  which(program: string): string | null;
  checkout(dir: string): Checkout | null;
  /** 16 hex digits of the SHA-256 of the main checkout's real path, or of `dir`'s outside git. */
  projectId(dir: string): Promise<string>;
  /**
   * Replaces a file in one step, making its folders and keeping its mode. It writes through a link, so that the link
   * stays one, but throws when links lead the path out of the folder `within`.
   */
  write(path: string, text: string, within?: string): void;
  /** Deletes a file or an empty folder, if it is there. */
  remove(path: string): void;
}
