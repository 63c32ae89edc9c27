/** Counts a project's files and their bytes, without opening any. */
import type { RepoSize, RepoSizes } from "../slices/eta/ports.ts";

const SKIPPED_FOLDER = /^(?:\..*|node_modules|dist|build|coverage|vendor|__pycache__)$/;
const BINARY = new RegExp(
  String
    .raw`\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|psd|pdf|docx?|xlsx?|pptx?|zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar|` +
    String
      .raw`woff2?|[ot]tf|eot|mp[34]|wav|ogg|flac|mov|avi|mkv|webm|exe|dll|so|dylib|[ao]|class|pyc|wasm|bin|dat|db|` +
    String.raw`sqlite3?|parquet|npy|pt|onnx|safetensors|lockb)$`,
  "i",
);

export default function repoSizePort(): RepoSizes {
  return { measure: (root, most) => Promise.resolve(measure(root, most)) };
}

function measure(root: string, most: number): RepoSize {
  const size = { files: 0, textBytes: 0 };
  const folders = [root];
  // Folders are bounded too, so that a tree of empty ones cannot hold the walk up.
  for (let next = 0; next < Math.min(folders.length, most); next++) {
    try {
      for (const { name, isDirectory, isFile } of Deno.readDirSync(folders[next])) {
        const path = `${folders[next]}/${name}`;
        if (isDirectory && !SKIPPED_FOLDER.test(name)) folders.push(path);
        if (!isFile) continue;
        if (!BINARY.test(name)) size.textBytes += Deno.statSync(path).size;
        if (++size.files === most) return size;
      }
    } catch {
      // A folder that is closed to the user, or that vanished, adds nothing to an estimate of size.
    }
  }
  return size;
}
