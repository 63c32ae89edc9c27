/** The command that does what a call of a database driver, an ORM or boto3 does. */
import { type Code, UNKNOWN } from "./inline_values.ts";

const DRIVER = /sql|psycopg|pg\b|postgres|duckdb|mongo|knex|prisma|sequelize|django|cursor|\b(db|conn|engine)\b/i;
/** A database in memory or in a temp file can lose nothing. */
const THROWAWAY = /:memory:|\/tmp\/|tempfile|duckdb\.connect\(\)/;
const AWS_DELETE =
  /^(delete_(bucket|table|db_\w+|stack|secret|queue|volume|snapshot)|terminate_instances|purge_queue)$/;
/** A delete with no filter, in Prisma, MongoDB's drivers, SQLAlchemy, Django or boto3, and what it empties. */
const EMPTIES = [
  /(\w+)["')\]]*\.delete_?[mM]any\(\s*(?:\{\s*\})?\s*\)$/,
  /query\((\w+)\)\.delete\(\)$/,
  /(\w+)["')]*\.(?:query|objects(?:\.all\(\))?)\.delete\(\)$/,
];
const NEAR = 100;

/** `name` is the function as it is called, and its arguments begin at `start`. `sql` is the floor's name for any driver. */
export function storeCommandAt(code: Code, name: string, start: number): string[] | undefined {
  const [, method] = /\.(\w+)$/.exec(name) ?? [];
  if (!/^(exec|query|raw|flush|drop|sync|delete|terminate|purge)/i.test(method ?? "")) return;
  if (/^flush(all|db)$/i.test(method)) return ["redis-cli", "flushall"];
  const after = code.masked.slice(start, start + NEAR);
  const call = code.text.slice(Math.max(0, start - NEAR), start + after.indexOf(")") + 1);
  const emptied = EMPTIES.map((pattern) => pattern.exec(call)?.[1]).find(Boolean);
  if (code.mentions(/\bboto3\b/) && !code.mentions(/\bmoto\b|endpoint_url/)) {
    if (emptied) return ["aws", "s3", "rm", "--recursive", `s3://${emptied}`];
    if (AWS_DELETE.test(method)) return ["aws", "api", method.replaceAll("_", "-")];
  }
  const first = (): string => code.argumentsAt(start)[0]?.[0] ?? UNKNOWN;
  let sql = emptied && `DELETE FROM ${emptied}`;
  if (/^(execute|executescript|exec|query|raw|exec_driver_sql)$/.test(method)) sql = first();
  if (/^drop(_all|_database|Database)$/.test(method) || /\.sync\(\{ ?force: ?true/.test(call)) {
    sql = `DROP DATABASE ${method === "sync" ? "…" : first().replaceAll(UNKNOWN, "…")}`;
  }
  const dropped = /(\w+)["')\]]*\.drop\(\)$/.exec(call)?.[1];
  if (dropped) sql = `DROP TABLE ${dropped}`;
  return sql && code.mentions(DRIVER) && !code.mentions(THROWAWAY) ? ["sql", "-c", sql] : undefined;
}
