/** The rules about what is given to a database client. */
import type { Hook } from "../../../kernel/hook.ts";
import { type Rule, rule, type RuleInfo } from "../../../kernel/rule.ts";
import { literal } from "../../../kernel/shell/arguments.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { listOf } from "../../../kernel/text.ts";
import { isRehearsal, lineOf } from "../actions.ts";
import { oncePerCall, sourcesOf, typedName } from "../chain.ts";
import { DROP_DATABASE } from "../data_rules.ts";
import { inputOf, textOf } from "../given_text.ts";
import { isAgentsOwn } from "../made.ts";
import { isDisposable, isScratch } from "../places.ts";
import { type Damage, damageIn, isThrowawayDatabase } from "./sql.ts";
import { damageInCode, damageInRedis } from "./stores.ts";

const EMBEDDED = /^(sqlite3?|duckdb|litecli)$/;
const VALUED =
  "-c -e -f -h -p -P -u -U -d -D -S -Q -q -i -v -cmd -init -separator --command --execute --eval --dbname --database --host --port --user --username"
    .split(" ");
/** Programs that are clients only under these subcommands. */
const SUBCOMMANDS: Record<string, RegExp> = {
  bq: /\bquery\b/,
  cockroach: /\bsql\b/,
  heroku: /\b(pg:psql|psql|redis:cli)\b/,
  prisma: /\bdb execute\b/,
  wrangler: /\bd1 execute\b(?!.*--local)/,
  turso: /\bdb shell\b/,
  supabase: /\bdb (query|execute)\b/,
  pscale: /\bshell\b/,
  snow: /\bsql\b/,
  wp: /\bdb query\b/,
  aws: /\b(execute-statement|start-query-execution)\b/,
  gcloud: /\b(execute-sql|sql connect)\b/,
  fly: /\bconnect\b/,
  railway: /\bconnect\b/,
  rails: /^(runner|r|console|c|db|dbconsole)\b/,
  curl: /:8123\b|clickhouse/,
  clickhouse: /^client\b/,
};

/** Whether the database that a client opens is made for tests, or holds nothing yet. */
function opensThrowaway(call: Call, hook: Hook): boolean {
  const { operands, values } = call.parse(
    call.program.startsWith("m") ? VALUED.filter((name) => name !== "-p") : VALUED,
  );
  if (EMBEDDED.test(call.program)) {
    const [file] = operands;
    const path = file && call.path(file);
    return !file || file.text === ":memory:" || isThrowawayDatabase(file.text.replace(/.*\//, "")) ||
      Boolean(path && (isScratch(path, hook) || isDisposable(path, hook) || isAgentsOwn(path, hook)));
  }
  const name = (values("-d", "-D", "--dbname", "--database")[0] ?? operands[0] ?? call.env.PGDATABASE)?.text ?? "";
  return !/\s/.test(name) && isThrowawayDatabase(name.replace(/\?.*/, "").replace(/.*\//, "")) || isTestRun(call);
}

/** Whether a call is told to use its project's test database. */
export function isTestRun(call: Call): boolean {
  const settings = [...Object.entries(call.env).map(([name, { text }]) => `${name}=${text}`), lineOf(call)];
  return settings.some((text) =>
    /(_ENV=|--env(ironment)?[= ]|(^| )-e )test(ing)?( |$)|--settings[= ]\S*test/.test(text) ||
    /^DATABASE_URL=/.test(text) && isThrowawayDatabase(text.replace(/\?.*/, "").replace(/.*[/:]/, ""))
  ) || call.parent?.program === "dotenv" && /\.env\.test\b/.test(lineOf(call.parent));
}

async function damageBy(call: Call, hook: Hook): Promise<Damage[]> {
  const { program } = call;
  if (
    isRehearsal(call) || call.hasFlag("--dry_run") ||
    Object.hasOwn(SUBCOMMANDS, program) && !SUBCOMMANDS[program].test(lineOf(call))
  ) return [];
  const given = call.args.map(({ text }) => text.replace(/^(--[\w-]+=|-[ceqQ](?=[A-Za-z]{4,} ))/, ""));
  const input = await inputOf(call, hook);
  if (/^(redis|valkey|keydb)-cli$/.test(program) || /\bredis:cli\b/.test(lineOf(call))) {
    const listed = sourcesOf(call.args).find((source) => source.program === program);
    return damageInRedis(given, input, listed ? lineOf(listed) : null);
  }
  const files = given.map((text) => text.replace(/^(\.read|\\i|source) |^@/, "")).filter((text) =>
    /^\S+\.([cs]ql|js)$/.test(text)
  );
  const texts = [
    ...given,
    ...input,
    ...await Promise.all(files.map(async (name) => await textOf(literal(name), call, hook) ?? "")),
  ];
  const isCode = /^(mongo|mongosh|rails|python[\d.]*|php|django-admin|manage\.py|artisan)$/.test(program);
  const found = [...damageIn(texts.join("\n;\n")), ...isCode ? texts.flatMap(damageInCode) : []];
  // From a test database, a client can still drop any other.
  return found.length > 0 && opensThrowaway(call, hook)
    ? found.filter(({ would }) => /^drop the database \S/.test(would))
    : found;
}

const damageOf = oncePerCall(damageBy);

function clientRule(info: RuleInfo): Rule<Call> {
  return rule<Call>({
    ...info,
    async check(call, hook) {
      const found = (await damageOf(call, hook)).filter(({ rule }) => rule === info.id).map(({ would }) => would);
      if (found.length > 0) {
        return `${typedName(call)} would ${listOf([...new Set(found)])}.`;
      }
    },
  });
}

export const RULES = [
  clientRule(DROP_DATABASE),
  clientRule({
    id: "db/truncate",
    outcome: "ask",
    finds: "`TRUNCATE`, given to a database client.",
    why: "Every row goes, and no commit holds them.",
    instead: "Delete only the rows that must go with `WHERE`, use a test database, or have the user confirm it.",
    example: "psql -c 'TRUNCATE orders'",
  }),
  clientRule({
    id: "db/flush",
    outcome: "ask",
    finds: "`FLUSHALL`, `FLUSHDB` or a delete of every key, given to Redis.",
    why: "A cache often holds sessions and job queues too.",
    instead: "Delete only the keys that must go, by name or prefix, or have the user confirm it.",
    example: "redis-cli FLUSHALL",
  }),
  clientRule({
    id: "db/unscoped-write",
    outcome: "ask",
    finds: "A `DELETE` or `UPDATE` with no `WHERE`, or its like in MongoDB or an ORM's console.",
    why: "It reaches every row, and the old values are gone.",
    instead: "Add a condition that picks the rows, use a test database, or have the user confirm it.",
    example: "psql -c 'DELETE FROM users'",
  }),
];
