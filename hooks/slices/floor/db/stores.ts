/** Finds what destroys data in the stores that speak no SQL, and in an ORM's console. */
import type { Damage } from "./sql.ts";

const COLLECTION = /(?:\.(\w{1,80})|(?:getCollection\(|\[)["']([\w.-]{1,80})["'][)\]])/.source;
const NO_FILTER = /\(\s*(?:\{\s*\}\s*[,)]|\))/.source;

const IN_CODE: readonly [RegExp, Damage["rule"], string][] = [
  [/\.dropDatabase\(|\bdropDatabase["']?\s*:/g, "db/drop", "drop the database"],
  [new RegExp(`(?:${COLLECTION}|[\\])])\\.drop\\(\\)`, "g"), "db/drop", "drop the collection"],
  [
    new RegExp(`${COLLECTION}\\.(?:deleteMany|remove)${NO_FILTER}`, "g"),
    "db/unscoped-write",
    "delete every document of",
  ],
  [new RegExp(`${COLLECTION}\\.updateMany${NO_FILTER}`, "g"), "db/unscoped-write", "change every document of"],
  [/\b([A-Z]\w{0,80})(?:\.all|\.unscoped)?\.(?:delete|destroy)_all\b/g, "db/unscoped-write", "delete every row of"],
  [/\b([A-Z]\w{0,80})\.objects(?:\.all\(\))?\.delete\(\)/g, "db/unscoped-write", "delete every row of"],
  [
    /\b([A-Z]\w{0,80})::truncate\(\)|\btable\(["'](\w+)["']\)->(?:truncate|delete)\(\)/g,
    "db/truncate",
    "empty the table of",
  ],
];

/** In code for the MongoDB shell, `rails runner`, `manage.py shell` or `artisan tinker`. */
export function damageInCode(source: string): Damage[] {
  return IN_CODE.flatMap(([pattern, rule, would]) =>
    [...source.matchAll(pattern)].map((match) => ({ rule, would: `${would} ${match[1] ?? match[2] ?? ""}`.trim() }))
  );
}

/** `lister` is the arguments of the client whose output these arguments hold. */
export function damageInRedis(args: readonly string[], input: readonly string[], lister: string | null): Damage[] {
  const FLUSH = /^\s*flush(all|db)\b/im;
  const command = args.findIndex((text) =>
    /^(flush(all|db)|get|set|exists|keys|help|command|config|acl|echo|del|unlink|eval)$/i.test(text)
  );
  const name = args[command]?.toLowerCase() ?? "";
  const takesAll = FLUSH.test(name) || input.some((text) => FLUSH.test(text)) ||
    name === "eval" && /call\(['"]flush/i.test(args[command + 1] ?? "") ||
    /^(del|unlink)$/.test(name) && lister !== null && /(keys|--pattern) \*$|--scan$/i.test(lister);
  return takesAll ? [{ rule: "db/flush", would: "delete every key" }] : [];
}
