/** A loopback proxy for `ANTHROPIC_BASE_URL` that shows each request's body to its caller. */
import { serveOnLoopback } from "../loopback.ts";
import { apiError, isMessagesBody, type MessagesBody } from "../sandbox/messages.ts";

/** What the API needs to know the caller and the format. Cookies and proxy credentials stay behind. */
const FORWARDED_HEADERS = [
  "accept",
  "anthropic-beta",
  "anthropic-version",
  "authorization",
  "content-encoding",
  "content-type",
  "user-agent",
  "x-api-key",
  "x-app",
];

/** The upstream's address without a final slash. Throws if it is no web address, or the proxy's own. */
export function checkUpstream(upstream: string, port: number): string {
  const url = URL.canParse(upstream) ? new URL(upstream) : undefined;
  if (!url?.protocol.startsWith("http")) throw new Error(`Cannot forward to ${upstream}: it is not an http(s) URL`);
  const isLocal = /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/.test(url.hostname);
  if (isLocal && Number(url.port || (url.protocol === "http:" ? 80 : 443)) === port) {
    throw new Error(`Cannot forward to ${upstream}: that is this proxy. Name the real API with --upstream`);
  }
  return url.href.replace(/\/+$/, "");
}

/** Forwards every request to `upstream`. `onMessage` first gets each `/v1/messages` body, and the headers sent on. */
export function startProxy(
  port: number,
  upstream: string,
  onMessage: (body: MessagesBody, headers: Headers) => void,
): ReturnType<typeof serveOnLoopback> {
  return serveOnLoopback(port, async (request) => {
    const { pathname, search } = new URL(request.url);
    const headers = new Headers([...request.headers].filter(([name]) => FORWARDED_HEADERS.includes(name)));
    const body = request.body && await request.arrayBuffer();
    if (pathname === "/v1/messages") {
      const parsed: unknown = await new Response(body).json().catch(() => undefined);
      if (isMessagesBody(parsed)) onMessage(parsed, headers);
    }
    try {
      // A redirect that was followed would take the key to another host.
      const options = { method: request.method, headers, body, redirect: "manual" } as const;
      const answer = await fetch(upstream + pathname + search, options);
      // `fetch` has already decoded the body.
      const kept = [...answer.headers].filter(([name]) => name !== "content-encoding" && name !== "content-length");
      return new Response(answer.body, { status: answer.status, headers: kept });
    } catch (cause) {
      return apiError(502, "api_error", `Cannot reach ${upstream}: ${(cause as Error).message}`);
    }
  });
}
