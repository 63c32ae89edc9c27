/** Cases as the binary holds them. Every hook pays for the binary's size at start, so they are compressed. */
import type { CaseFile } from "./case.ts";

async function through(bytes: Uint8Array<ArrayBuffer> | string, stream: GenericTransformStream): Promise<Uint8Array> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

export async function pack(files: readonly CaseFile[]): Promise<string> {
  const json = JSON.stringify(files.map(({ id, text }) => ({ id, text: JSON.stringify(JSON.parse(text)) })));
  return btoa(
    Array.from(await through(json, new CompressionStream("gzip")), (byte) => String.fromCharCode(byte)).join(""),
  );
}

export async function unpack(packed: string): Promise<CaseFile[]> {
  const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(await through(bytes, new DecompressionStream("gzip"))));
}
