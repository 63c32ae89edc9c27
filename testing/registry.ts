/** A package registry on loopback. */

export interface Registry extends AsyncDisposable {
  readonly url: string;
  /** The address as `.npmrc` files credentials under it. */
  readonly prefix: string;
  /** Each request's path, and its Authorization header if it had one. */
  readonly requests: string[];
}

/** Serves `respond`, by default a 404 for every name but `real`. */
export function startRegistry(
  respond = (name: string): Response | Promise<Response> => Response.json({}, { status: name === "real" ? 200 : 404 }),
): Registry {
  const requests: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname } = new URL(request.url);
    requests.push([pathname, request.headers.get("authorization")].filter(Boolean).join(" "));
    return respond(pathname.slice(1));
  });
  const prefix = `//127.0.0.1:${server.addr.port}/`;
  return { url: `http:${prefix}`, prefix, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}
