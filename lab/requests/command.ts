import { join, resolve } from "pathe";
import { namesIn, replaceFile } from "../../hooks/adapters/disk.ts";
import { type Cli, command, JSON_FLAG, UsageError, wholeNumber } from "../../hooks/kernel/command.ts";
import { table } from "../../hooks/kernel/table.ts";
import { oneLine } from "../../hooks/kernel/text.ts";
import { messageOf, parseFields } from "../../hooks/kernel/values.ts";
import { readNamed } from "../inputs.ts";
import { isMessagesBody, type MessagesBody } from "../sandbox/messages.ts";
import { counterFor, priceRequest, type Prices } from "./price.ts";
import { checkUpstream, startProxy } from "./proxy.ts";

const DEFAULT_PORT = 8787;
const DEFAULT_MODEL = "claude-sonnet-5-6";

export default command({
  details: "Start it, then run Claude Code with the ANTHROPIC_BASE_URL that it prints. It saves each request's body, " +
    "never a header, and prices each tool and block of the first request that offers tools.",
  flags: {
    port: { value: "N", doc: `The loopback port (default: ${DEFAULT_PORT}; 0 takes a free one)` },
    out: { value: "DIR", doc: "Where to save (default: a new temp folder)" },
    upstream: { value: "URL", doc: "The API (default: ANTHROPIC_BASE_URL, then Anthropic's)" },
    "no-count": { doc: "Only save requests" },
    count: { value: "FILE", doc: "Price a saved request or a text file, with the key in the environment, and exit" },
    model: { value: "NAME", doc: `The model to price a text file for (default: ${DEFAULT_MODEL})` },
    ...JSON_FLAG,
  },
  async run(cli, flags): Promise<void> {
    const { terminal, host } = cli;
    const port = wholeNumber("port", flags.port, DEFAULT_PORT);
    if (port > 65535) throw new UsageError(`Cannot use --port ${port}: the highest is 65535`);
    const named = flags.upstream || host.env("ANTHROPIC_BASE_URL") || "https://api.anthropic.com";
    const upstream = checkUpstream(named, flags.count ? 0 : port);
    const show = (prices: Prices): void => flags.json ? terminal.json(prices) : terminal.print(describe(prices));
    if (flags.count) {
      const body = bodyOf(readNamed(cli, flags.count), flags.model ?? DEFAULT_MODEL);
      return show(await priceRequest(body, counterFor(upstream, headersFrom(cli))));
    }

    const out = flags.out ? resolve(cli.cwd, flags.out) : await Deno.makeTempDir({ prefix: "claudetto-requests-" });
    const save = (name: string, value: unknown): void =>
      replaceFile(join(out, name), `${JSON.stringify(value, null, 2)}\n`, { file: 0o600, folder: 0o700 });
    const warn = (error: unknown): void => terminal.warn(oneLine(messageOf(error), 500));
    let last = (namesIn(out) ?? []).reduce((n, name) => Math.max(n, Number(/^request-(\d+)/.exec(name)?.[1] ?? 0)), 0);
    let isPriced = flags["no-count"];

    async function record(body: MessagesBody, headers: Headers): Promise<void> {
      const n = ++last;
      save(`request-${n}.json`, body);
      terminal.warn(`request-${n}.json  ${oneLine(String(body.model))}, ${body.messages.length} messages`);
      if (isPriced || !body.tools?.length) return;
      isPriced = true;
      const prices = await priceRequest(body, counterFor(upstream, headers));
      save(`report-${n}.json`, prices);
      show(prices);
    }
    // The session goes on while its request is priced, and whatever becomes of that.
    const proxy = startProxy(port, upstream, (body, headers) => void record(body, headers).catch(warn));
    terminal.warn(`Saving to ${out}. Stop with Ctrl-C. In another terminal, run:`);
    terminal.warn(`  ANTHROPIC_BASE_URL=${proxy.url} claude`);
    await proxy.finished;
  },
});

function bodyOf(text: string, model: string): MessagesBody {
  const saved = parseFields(text);
  return isMessagesBody(saved) ? saved : { model, messages: [{ role: "user", content: text }] };
}

function headersFrom({ host }: Cli): Headers {
  const headers = new Headers({ "content-type": "application/json", "anthropic-version": "2023-06-01" });
  const [key, token] = [host.env("ANTHROPIC_API_KEY"), host.env("ANTHROPIC_AUTH_TOKEN")];
  if (key) headers.set("x-api-key", key);
  if (token) headers.set("authorization", `Bearer ${token}`);
  return headers;
}

function describe({ model, tokens, parts }: Prices): string {
  const rows = parts.map((part) => [
    String(part.tokens ?? "-"),
    part.tokens === null ? "" : `${(100 * part.tokens / tokens).toFixed(1)}%`,
    String(part.characters),
    oneLine(part.name),
  ]);
  const head = ["tokens", "share", "characters", "part"];
  return `${tokens} tokens for ${oneLine(model)}\n\n${table([head, ...rows], { right: [0, 1, 2] })}`;
}
