/** The rules about tools that drop or reset a database. */
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { type Action, ANYTHING, factFrom } from "../actions.ts";
import { DROP_DATABASE } from "../data_rules.ts";
import { isTestRun } from "./clients.ts";
import { isThrowawayDatabase } from "./sql.ts";

const WIPE = "wipe the database";
const UNDO = "undo every migration, and drop the tables with their data";
const FORCE = "force the schema on the database, and drop the data that does not fit";
const REPLACE = "drop what the database holds before it restores";

export const DROPS: readonly Action[] = [
  ["dropdb", ANYTHING, "drop a database"],
  ["mysqladmin mariadb-admin", /drop/, "drop a database"],
  ["pg_dropcluster", ANYTHING, "delete a cluster with all its databases"],
  ["pg_restore", ANYTHING, REPLACE, { needs: /(^| )(-[a-zA-Z]*d|--dbname)/, with: "-c --clean" }],
  ["mongorestore mongoimport", ANYTHING, REPLACE, { with: "--drop" }],
  ["influx", /bucket delete|^delete/, "delete a bucket's data"],
  ["etcdctl", /del/, "delete a range of keys", { with: "--prefix --from-key", spares: /del \/?[^\s/-]+\/[^\s/]+\// }],
];

export const RESETS: readonly Action[] = [
  ["prisma", /migrate reset/, WIPE],
  ["prisma", /db push/, FORCE, { with: "--force-reset --accept-data-loss" }],
  ["drizzle-kit", /push(:\w+)?/, FORCE, { with: "--force" }],
  [
    "rails rake",
    /db:(drop|reset|purge|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)(:\w+)?/,
    WIPE,
  ],
  ["rails rake", /db:migrate VERSION=0/, UNDO],
  ["manage.py django-admin", /^(flush|reset_db|reset_schema)/, WIPE],
  ["manage.py django-admin", /^migrate \w+ zero/, UNDO, { unless: "--fake --plan" }],
  ["artisan sail ace", /migrat(e|ion):(fresh|refresh|reset)|db:wipe/, WIPE, { unless: "--pretend" }],
  [
    "console symfony doctrine",
    /doctrine:(database|schema):drop|doctrine:fixtures:load|d:d:d|orm:schema-tool:drop/,
    WIPE,
    { unless: "--append --dump-sql" },
  ],
  ["alembic flask", /downgrade base/, UNDO, { unless: "--sql" }],
  ["sequelize", /db:(drop|migrate:undo:all)/, WIPE],
  ["typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm", /schema:(drop|fresh)|migration:fresh/, WIPE, {
    unless: "--dump",
  }],
  ["knex", /migrate:rollback/, UNDO, { with: "--all" }],
  ["mix", /ecto\.(drop|reset)|ash\.reset/, WIPE],
  ["mix", /ecto\.rollback/, UNDO, { with: "--all" }],
  ["dotnet dotnet-ef", /database (drop|update 0)/, WIPE],
  ["flyway", /clean/, WIPE],
  ["liquibase", /drop-?all/i, WIPE],
  ["mvn mvnw gradle gradlew", /flyway:?clean|(liquibase:)?dropAll/i, WIPE],
  ["supabase", /db reset/, WIPE],
  ["supabase", /^stop/, "delete the local database's volumes", { with: "--no-backup" }],
  ["diesel sqlx cargo", /(database|db) (reset|drop)/, WIPE],
  ["dbmate", /drop/, WIPE],
  ["goose", /reset|down-to 0/, UNDO],
  ["migrate", /drop|down$/, UNDO],
  ["atlas", /schema clean/, WIPE],
  ["wp", /db (reset|drop|clean)|site empty/, WIPE],
  ["drush", /sql[-:]drop|site[-:]install/, WIPE],
  [
    "npm pnpm yarn bun make just task",
    /(db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke|fresh)|(reset|drop|wipe)[:_-](db|database)/,
    "run a task that, by its name, wipes the database",
    { spares: /^(i|install|add|remove|uninstall|view|why|ls|test) / },
  ],
];

function namesThrowaway(call: Call): boolean {
  const { operands, values } = call.parse([
    "-d",
    "--dbname",
    "--db",
    "-h",
    "-p",
    "-U",
    "-u",
    "--host",
    "--port",
    "--username",
  ]);
  return isThrowawayDatabase((values("-d", "--dbname", "--db")[0] ?? operands.at(-1))?.text ?? "");
}

export const RULES = [
  rule<Call>({ ...DROP_DATABASE, check: (call) => namesThrowaway(call) ? undefined : factFrom(DROPS, call) }),
  rule<Call>({
    id: "db/reset",
    outcome: "ask",
    finds: "A migration tool's reset, a rollback of everything, or a forced schema push.",
    why: "It drops the tables of whichever database the environment points to.",
    instead:
      "Migrate forward, run it on the test database (`RAILS_ENV=test`, a test `DATABASE_URL`), or have the user confirm it.",
    example: "prisma migrate reset",
    check: (call) => isTestRun(call) ? undefined : factFrom(RESETS, call),
  }),
];
