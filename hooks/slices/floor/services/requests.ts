/** The rules about the same deletes, sent straight to a service's HTTP API. */
import { type Rule, rule, type RuleInfo } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { code } from "../../../kernel/text.ts";
import { redact } from "../../../kernel/redact.ts";
import { lineOf } from "../actions.ts";
import { typedName } from "../chain.ts";
import { DELETE_BACKUPS, DELETE_FROM_SERVICE, DROP_DATABASE, PUBLISH } from "../data_rules.ts";
import { isThrowawayDatabase } from "../db/sql.ts";
import { MAX_WORD_LENGTH } from "../limits.ts";

const VALUED = "-X -H -u -d -o -f -F -w --request --method --header --user --data --data-raw --output --jq -Method"
  .split(" ");
const SEARCH_HOST = /^[^/]*(:92\d\d|elastic|opensearch|\.es\.|\$\{?(ES|OS)_)[^/]*/i.source;

/** What a DELETE of an address, without its scheme and query, takes. */
const DELETES: readonly [RegExp, RuleInfo, string][] = [
  [/\/_snapshot\//, DELETE_BACKUPS, "a search cluster's snapshots"],
  [new RegExp(`${SEARCH_HOST}/(_all|_data_stream/[^/]+|[^/_][^/]*)/?$`, "i"), DROP_DATABASE, "a search index"],
  [
    /^[^/]*:(5984\/[^/_]+|(6333|8108)\/collections\/[^/]+|7700\/indexes\/[^/]+(\/documents)?)\/?$/,
    DROP_DATABASE,
    "a database or collection",
  ],
  [
    /^(api\.github\.com)?\/?(repos\/[^/]+\/[^/]+(\/releases\/.+)?|(user|(orgs|users)\/[^/]+)\/packages\/.+)\/?$/,
    PUBLISH,
    "a repository, release or package",
  ],
  [
    /^(gitlab[^/]*\/api\/v4)?\/?projects\/[^/]+(\/(releases|packages)\/.+)?$/,
    PUBLISH,
    "a repository, release or package",
  ],
  [
    /^(api\.github\.com)?\/?repos\/.*\/(secrets\/[^/]+|protection|git\/refs\/heads\/(main|master))$/,
    DELETE_FROM_SERVICE,
    "a secret, a shared branch or its protection",
  ],
  [/^[^/]*:15672\/api\/(queues|vhosts)\//, DELETE_FROM_SERVICE, "a queue's messages"],
  [
    /^(api\.(cloudflare|digitalocean|heroku|vercel|netlify|linode|supabase|render)\.com|api\.(hetzner\.cloud|machines\.dev)|management\.azure\.com|\w+\.googleapis\.com|[\w-]+\.firebaseio\.com)\//,
    DELETE_FROM_SERVICE,
    "a hosted resource",
  ],
];

function requestRule(info: RuleInfo): Rule<Call> {
  return rule<Call>({
    ...info,
    check(call) {
      const { operands, values } = call.parse(VALUED);
      const method = (values("-X", "--request", "--method", "-Method").at(-1) ?? operands[0])?.text.toUpperCase();
      for (const { text } of operands) {
        const address = text.slice(0, MAX_WORD_LENGTH).replace(/^\w+:\/\/([^/@]*@)?|\?.*/g, "");
        const takesAll = info === DROP_DATABASE && address.endsWith("/_delete_by_query") &&
          /match_all|q=\*/.test(lineOf(call));
        const [, owner, what] = method === "DELETE" && DELETES.find(([pattern]) => pattern.test(address)) || [];
        if (
          !takesAll && owner !== info || info === DROP_DATABASE && isThrowawayDatabase(address.replace(/^[^/]*\//, ""))
        ) continue;
        return `${typedName(call)} would delete ${takesAll ? "every document of a search index" : what}, at ${
          code(redact(address))
        }.`;
      }
    },
  });
}

export const RULES = [DROP_DATABASE, DELETE_BACKUPS, PUBLISH, DELETE_FROM_SERVICE].map(requestRule);
