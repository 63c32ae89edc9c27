/** Finds the statements of a SQL text that destroy data. */
import { MAX_STATEMENT_LENGTH } from "../limits.ts";

/** What a statement would destroy, under the rule that is about it. */
export interface Damage {
  readonly rule: "db/drop" | "db/truncate" | "db/flush" | "db/unscoped-write";
  readonly would: string;
}

// An open quote or comment runs to the end, so that no stretch is searched twice.
const NO_CODE = /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'(?:[^'\\]|\\[^])*'?|\bAS\s+(\$\w*\$)[^]*?(?:\1|$)/gi;
const NAME = /[^\s,;()]+(?: ?, ?[^\s,;()]+)*/.source;
const CONTAINER = "DATABASE|SCHEMA|KEYSPACE|TABLESPACE|TABLE|MEASUREMENT|OWNED BY";
const DROP = new RegExp(`^DROP (${CONTAINER}) (?:IF EXISTS )?(${NAME})`, "i");
const DROP_PART =
  /^ALTER TABLE (?:IF EXISTS |ONLY )*(\S+) .*?\bDROP (?!CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|CHECK|DEFAULT|NOT NULL|IDENTITY|EXPRESSION)(?:COLUMN |IF EXISTS )*(\S+)/i;
const TRUNCATE = new RegExp(`^TRUNCATE (?:TABLE |ONLY |IF EXISTS )*(${NAME})`, "i");
const WRITE = /^(?:DELETE (?:FROM )?(?:ONLY )?(\S+)|UPDATE (?:ONLY )?(\S+) (?=.*\bSET\b)|ALTER TABLE (\S+) DELETE\b)/i;
const SCOPE = /\b(WHERE\b(?! (1 ?= ?1|1|TRUE)( RETURNING\b.*)?$)|LIMIT \d|JOIN |TOP ?\()/i;
const MADE = /^CREATE (?:TEMP(?:ORARY)? |UNLOGGED )?(?:TABLE|DATABASE|SCHEMA) (?!IF )([^\s(]+)/i;
const COPIED = /^(?:INSERT INTO|CREATE TABLE) .*\bSELECT\b[^;]{0,300} FROM (\S+)$/i;

const unquoted = (name: string): string => name.replace(/["`[\]]/g, "").trim();

/** Whether a database is one that tests or trials make and drop. */
export function isThrowawayDatabase(name: string): boolean {
  return /(^|[_./-])(test(s|ing|db)?|te?mp|scratch|e2e)([_-]?\d*(\.(db|sqlite3?))?$|[_/-])|^:memory:$/i.test(name);
}

function statementsOf(sql: string): string[] {
  const bare = sql.replace(NO_CODE, (text) => text[0] === "'" ? "''" : " ");
  // A trigger's statements do not run now, and those in a `WITH` do.
  const nested = bare.match(/(?<=\bAS ?\(\s{0,9})(DELETE|UPDATE)\b[^()]*(?=\))/gi) ?? [];
  const running = [bare.replace(/\bCREATE TRIGGER\b[^;]{0,500}?\bBEGIN\b[^]*?(\bEND\b|$)/gi, ""), ...nested].join(";");
  // A client's own commands, such as `\c app` and `GO`, end at their line.
  return running.replace(/^[ \t]*([\\.][a-z].*|GO[ \t\r]*)$/gim, ";").split(";").map((statement) =>
    statement.replace(/\s+/g, " ").trim().replace(
      /^(DO \$\w*\$ ?)?(BEGIN (?=DROP|DELETE|TRUNC|UPD)|EXPLAIN ANALYZE )?/i,
      "",
    )
  );
}

/** The statement without what its brackets hold, and without the `WITH` that leads up to it. */
function outline(statement: string): string {
  let depth = 0;
  const outer = statement.replace(
    /[()]|[^()]+/g,
    (part) => part === "(" ? depth++ ? "" : "(" : part === ")" ? --depth ? "" : ")" : depth > 0 ? "" : part,
  );
  return /^WITH /i.test(outer) ? outer.slice(outer.search(/\b(DELETE|UPDATE|INSERT|SELECT)\b|$/i)) : outer;
}

export function damageIn(sql: string): Damage[] {
  const spared = new Set<string>();
  const matter = (names: string, isTable = true): string =>
    names.split(",").map(unquoted).filter((name) =>
      !spared.has(name.toLowerCase()) &&
      !(isTable ? /(^|\.)(#|_?te?mp_|pg_temp\.)|_te?mp$/i.test(name) : isThrowawayDatabase(name))
    ).join(", ");
  let found: Damage[] = [];
  let beforeTransaction: Damage[] | null = null;
  for (const whole of statementsOf(sql).map(outline)) {
    const statement = whole.slice(0, MAX_STATEMENT_LENGTH);
    if (/^(BEGIN|START TRANSACTION)\b/i.test(statement)) beforeTransaction = [...found];
    else if (/^(COMMIT|END)\b/i.test(statement)) beforeTransaction = null;
    // MySQL cannot roll back a drop.
    else if (/^ROLLBACK$/i.test(statement) && beforeTransaction) {
      found = found.filter((damage) => beforeTransaction!.includes(damage) || damage.rule !== "db/unscoped-write");
    }
    const kept = (MADE.exec(statement) ?? COPIED.exec(statement))?.[1];
    if (kept) spared.add(unquoted(kept).toLowerCase());

    const add = (rule: Damage["rule"], names: string, would: string): void =>
      void (names && found.push({ rule, would }));
    let match: RegExpExecArray | null;
    if ((match = DROP.exec(statement))) {
      const names = matter(match[2], /^TABLE$/i.test(match[1]));
      add(
        "db/drop",
        names,
        /^OWNED/i.test(match[1]) ? `drop all that ${names} owns` : `drop the ${match[1].toLowerCase()} ${names}`,
      );
    } else if ((match = DROP_PART.exec(statement))) {
      add("db/drop", matter(match[1]), `drop ${unquoted(match[2])} from the table ${unquoted(match[1])}`);
    } else if ((match = TRUNCATE.exec(statement))) {
      add("db/truncate", matter(match[1]), `empty the table ${matter(match[1])}`);
    } else if ((match = WRITE.exec(statement)) && !SCOPE.test(whole)) {
      const table = matter(match.slice(1).find(Boolean)!);
      add("db/unscoped-write", table, `${match[2] ? "change" : "delete"} every row of ${table}`);
    } else if (/^MATCH \(\) DETACH DELETE \w+$/i.test(statement) && /MATCH\s*\(\w+\)/i.test(sql)) {
      add("db/unscoped-write", "graph", "delete every node of the graph");
    }
  }
  return found;
}
