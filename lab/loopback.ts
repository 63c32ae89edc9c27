/** Starts an HTTP server that only this machine can reach. Port 0 takes a free port. */
export function serveOnLoopback(
  port: number,
  handler: (request: Request) => Promise<Response>,
): { url: string; finished: Promise<void>; close(): Promise<void> } {
  let url = "";
  // `onListen` runs before `serve` returns, and Deno 1 has no `server.addr`.
  const onListen = (address: { port: number }): void => void (url = `http://127.0.0.1:${address.port}`);
  try {
    const server = Deno.serve({ hostname: "127.0.0.1", port, onListen }, handler);
    return { url, finished: server.finished, close: () => server.shutdown() };
  } catch (error) {
    throw new Error(`Cannot listen on port ${port}: ${(error as Error).message}`);
  }
}
