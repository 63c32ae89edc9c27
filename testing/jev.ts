/** A stand-in on loopback for TypeSafe's `POST /v1/systemone`, by the types of its SDK. */
import { serveOnLoopback } from "../lab/loopback.ts";

export const JEV_KEY = "dummy-jev-key";

export interface JevRequest {
  readonly model: string;
  readonly state: string;
  readonly questions: Record<string, { type: string; instructions: string; criteria?: Record<string, string | null> }>;
}

export interface MockJev extends AsyncDisposable {
  readonly url: string;
  readonly requests: JevRequest[];
  /** Replies that are given, in turn, before any answer. Null holds the request until the mock ends. */
  readonly replies: (Response | null)[];
  yes: number;
  confidence: number;
}

/** It picks the option whose description holds "best". */
export function startJev(): MockJev {
  const ended = Promise.withResolvers<Response>();
  const server = serveOnLoopback(0, async (http) => {
    if (http.method !== "POST" || new URL(http.url).pathname !== "/v1/systemone") return refusal(404, "Not Found");
    const request: JevRequest = await http.json();
    mock.requests.push(request);
    const key = http.headers.get("authorization");
    if (key !== `Bearer ${JEV_KEY}`) return refusal(401, `Invalid API key: ${key?.slice(7)}`);
    if (mock.replies.length > 0) return mock.replies.shift() ?? ended.promise;
    const answers = Object.entries(request.questions).map(([name, { type, criteria = {} }]) => {
      if (type === "noul") return [name, { type, noul: mock.yes }];
      const labels = Object.keys(criteria);
      const choice = labels.find((label) => criteria[label]?.includes("best"));
      const shares = labels.map((label) => [label, label === choice ? 0.8 : 0.2 / (labels.length - 1)]);
      return [name, { type, choice, confidence: mock.confidence, probabilities: Object.fromEntries(shares) }];
    });
    const usage = { input_tokens: 1, output_tokens: 1 };
    return Response.json({ model: "jev-1.13.0", answers: Object.fromEntries(answers), usage });
  });
  const close = (): Promise<void> => (ended.resolve(refusal(503, "Ended")), server.close());
  const mock: MockJev = {
    url: server.url,
    requests: [],
    replies: [],
    yes: 0.95,
    confidence: 0.75,
    [Symbol.asyncDispose]: close,
  };
  return mock;
}

export function refusal(status: number, detail: unknown, headers?: HeadersInit): Response {
  return Response.json({ detail }, { status, headers });
}
