/** The commands that deal with a community server. */
import { type Cli, command, JSON_FLAG } from "../../../kernel/command.ts";
import { storeKey } from "../../../kernel/store.ts";
import { count } from "../../../kernel/text.ts";
import { matchBaseline } from "../community/baselines.ts";
import { configuredServer, currentBaselines, requiredServer, upload } from "../community/server.ts";
import { rounded } from "../figures.ts";
import { medianSeconds } from "../reports/stats.ts";
import { viewingOf } from "../reports/views.ts";
import { workItemsOf } from "../reports/work_items.ts";
import { CATEGORIES } from "../turn.ts";
import { ALL_FLAG, exportedRecords } from "./exports.ts";
import { show, switchIn } from "./show.ts";

const CONSENT = "eta/consent";

/** Consent is for the server that was set when it was given, if one was. */
function hasConsent({ world }: Cli, url: string | null): boolean {
  const given = world.store.get<{ url: string | null }>(CONSENT);
  return given !== null && (given.url === null || given.url === url);
}

export const communityCommand = command({
  operands: "[on|off]",
  details: "Consent alone sends nothing: only `contribute --confirm` does.",
  flags: JSON_FLAG,
  run(cli, { json }, operands) {
    const choice = switchIn(operands);
    if (choice === false) cli.world.store.remove(CONSENT);
    const url = configuredServer(cli)?.url ?? null;
    if (choice) cli.world.store.put(CONSENT, { url });
    const consent = hasConsent(cli, url);
    const title = `Sharing is ${consent ? "on" : "off"}. Server: ${
      url ?? "none (set eta.communityUrl in your config)"
    }`;
    const finding = "`claudetto eta contribute` shows what would be sent. Nothing is sent without its --confirm.";
    show(cli, { json: { consent, url }, sheets: [{ title, rows: [], finding }] }, json);
  },
});

export const compareCommand = command({
  details: "Uploads nothing. Until a project has 5 turns of its own, its estimates rest on these baselines.",
  flags: JSON_FLAG,
  async run(cli, { json }) {
    const { url, rows: baselines, fetched_at, stale } = await currentBaselines(cli, requiredServer(cli));
    const { turns, repo, local } = await viewingOf(cli);
    const items = workItemsOf(turns);
    const rows = CATEGORIES.flatMap((category) => {
      const own = items.filter((item) => item.category === category);
      const row = matchBaseline(
        baselines,
        category,
        repo?.loc_bucket ?? null,
        (own.at(-1) ?? items.at(-1))?.model ?? null,
      );
      if (!row && own.length === 0) return [];
      const yours = medianSeconds(own);
      return {
        category,
        count: own.length,
        your_median_seconds: yours,
        their_median_seconds: row?.median_seconds ?? null,
        ratio: row && yours !== null ? rounded(yours / row.median_seconds, 2) : null,
        samples: row?.sample_count ?? null,
        matched_on: row
          ? ["type", row.project_loc_bucket && "size", row.model && "model"].filter(Boolean).join("+")
          : null,
      };
    });
    if (stale) cli.terminal.warn(`${stale}. These baselines are from ${local(fetched_at)}.`);
    const finding = baselines.length === 0 ? "The server has no baselines yet." : undefined;
    show(cli, {
      json: { url, fetched_at: new Date(fetched_at).toISOString(), stale: Boolean(stale), categories: rows },
      sheets: [{ title: `This project against ${url}`, rows, finding }],
    }, json);
  },
});

export const contributeCommand = command({
  details: "Without --confirm, it prints every record that would be sent, and sends none.",
  flags: { confirm: { doc: "Send the records" }, ...ALL_FLAG, ...JSON_FLAG },
  async run(cli, { confirm, all, json }) {
    const { terminal, world: { store } } = cli;
    const server = confirm ? requiredServer(cli) : configuredServer(cli);
    const url = server?.url ?? null;
    const consent = hasConsent(cli, url);
    const log = `eta/sent/${storeKey(url ?? "none")}`;
    const sent = new Set(store.records<{ ids: string[] }>(log).records.flatMap(({ ids }) => ids));
    const records = (await exportedRecords(cli, all)).filter(({ dedup_key }) => !sent.has(dedup_key));
    if (!confirm || !server) {
      if (json) return terminal.json({ url, consent, records });
      for (const record of records) terminal.print(JSON.stringify(record));
      const steps = [!url && "set eta.communityUrl", !consent && "run `claudetto eta community on`", "add --confirm"];
      const how = records.length > 0 ? ` To send them, ${steps.filter(Boolean).join(", then ")}.` : "";
      return terminal.print(`${count(records.length, "record")} would be sent${url ? ` to ${url}` : ""}.${how}`);
    }
    if (!consent) throw new Error(`Cannot contribute to ${url} without consent: run \`claudetto eta community on\``);
    let done = 0;
    const result = await upload(server, records, (batch) => {
      store.append(log, { ids: batch.map(({ dedup_key }) => dedup_key) });
      terminal.progress(`Sent ${done += batch.length} of ${records.length}`);
    });
    const left = records.length - done;
    if (json) terminal.json({ url, ...result, left });
    else {terminal.print(
        `Sent ${count(result.sent, "record")} to ${url}${
          result.duplicates > 0 ? `, which had ${result.duplicates} more already` : ""
        }.`,
      );}
    if (result.stopped) {
      throw new Error(`Cannot send the other ${count(left, "record")} now: ${result.stopped}. A later run sends them`);
    }
  },
});
