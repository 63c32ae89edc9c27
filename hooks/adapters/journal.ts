import type { Journal } from "../slices/spec/ports.ts";
import { inFolderOf, writeAll } from "./disk.ts";

export default function journalPort(): Journal {
  const held = new Map<string, Deno.FsFile>();
  return {
    async lock(path, waitMs): Promise<void> {
      const file = Deno.openSync(path, { write: true, create: true });
      const locked = file.lock(true).then(() => true);
      let timer: number | undefined;
      const late = new Promise<false>((resolve) => timer = Number(setTimeout(() => resolve(false), waitMs)));
      if (await Promise.race([locked, late]).finally(() => clearTimeout(timer))) return void held.set(path, file);
      // The wait cannot be called off, so a lock that comes later is let go at once.
      locked.then(() => file.close(), () => file.close());
      throw new Error(`Cannot lock ${path}: another command has held it for ${waitMs / 1000} s`);
    },
    unlock(path): Promise<void> {
      held.get(path)?.close();
      held.delete(path);
      return Promise.resolve();
    },
    append(path, text): Promise<void> {
      const file = Deno.openSync(path, { append: true });
      try {
        writeAll(file, text);
        file.syncSync();
      } finally {
        file.close();
      }
      return Promise.resolve();
    },
    rename: (from, to) => Promise.resolve(inFolderOf(to, undefined, () => Deno.renameSync(from, to))),
  };
}
