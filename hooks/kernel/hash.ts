/** SHA-256 in hex. Web Crypto is built in, while importing `node:crypto` would double a hook's time. */
export async function sha256(data: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = await crypto.subtle.digest(
    "SHA-256",
    typeof data === "string" ? new TextEncoder().encode(data) : data,
  );
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A quick 64-bit digest in hex, for names and look-ups. It does not withstand a chosen collision. */
export function quickHash(text: string): string {
  return halvesOf(text).map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** The 53 bits of that digest which a number holds exactly. */
export function quickNumber(text: string): number {
  const halves = halvesOf(text);
  return (halves[0] >>> 11) * 2 ** 32 + (halves[1] >>> 0);
}

function halvesOf(text: string): [high: number, low: number] {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul((high << 5 | high >>> 27) ^ low, 0x85ebca6b);
  }
  return [high, low];
}
