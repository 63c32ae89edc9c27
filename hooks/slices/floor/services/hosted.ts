/** The rule about hosting, queues and secret stores. */
import { type Action, ANYTHING, tableRule } from "../actions.ts";
import { DELETE_FROM_SERVICE } from "../data_rules.ts";

const APP = "delete a hosted app or one of its parts, with its data";
const DATABASE = "delete a hosted database's data";
const QUEUE = "delete a queue's messages";
const SECRET = "delete a stored secret, whose value may exist nowhere else";

const HOSTING: readonly Action[] = [
  ["heroku", /^((apps|addons|spaces|pipelines):(destroy|delete|remove)|destroy)/, APP],
  ["heroku", /^pg:(reset|backups:(restore|delete)|copy)/, DATABASE],
  [
    "fly flyctl",
    /^((apps?|volumes?|vol|machines?|m|postgres|pg|mpg|redis|storage|orgs) )?(destroy|delete|remove|rm)/,
    APP,
  ],
  ["vercel vc", /^((projects?|domains?|dns|blob|blob store) )?(rm|remove|del)/, APP],
  ["netlify ntl", /^(sites|blobs):delete/, APP],
  [
    "wrangler",
    /^((d1|r2 bucket|r2 object|kv[: ]namespace|kv[: ]bulk|pages project|queues|vectorize|hyperdrive) )?delete|^queues purge/,
    APP,
    { unless: "--local" },
  ],
  ["wrangler", /^d1 time-travel restore/, DATABASE],
  ["supabase", /^(projects|branches|functions) delete|^storage rm/, APP, { unless: "--local" }],
  ["firebase", /^(firestore:(delete|databases:delete|bulkdelete)|database:remove|database:set \/)/, DATABASE],
  ["firebase", /^(functions:delete|hosting:(disable|sites:delete)|apphosting:backends:delete)/, APP],
  ["railway", /^(down|delete|(volume|environment|service|project) (delete|remove|rm))/, APP],
  ["render koyeb dokku cf modal databricks snow", /(\w+:)?(delete|destroy)(-\w+)?/, APP],
  ["turso", /^(db|group) destroy/, DATABASE],
  [
    "pscale neonctl neon atlas upstash ccloud xata",
    /^(database|db|branch|branches|projects?|databases|clusters?|redis) (delete|reset)/,
    DATABASE,
  ],
  ["gh glab", /^(issue|gist|snippet|codespace) delete/, "delete it for good, with what it holds"],
];

const QUEUES: readonly Action[] = [
  [
    "kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh",
    ANYTHING,
    "delete a topic or a group's place in it",
    { with: "--delete --delete-offsets" },
  ],
  ["kafka-consumer-groups kafka-consumer-groups.sh", ANYTHING, "make consumers skip or repeat messages", {
    with: "--execute",
    needs: /--reset-offsets/,
  }],
  ["kafka-delete-records kafka-delete-records.sh", ANYTHING, QUEUE],
  [
    "rpk confluent kaf kafkactl pulsar-admin",
    /(topics?|cluster|namespaces) (delete|trim-prefix|truncate|clear-backlog)|^delete topic/,
    QUEUE,
  ],
  ["rabbitmqctl", /(force_)?reset|purge_queue|delete_(queue|vhost)/, QUEUE],
  ["rabbitmqadmin", /(purge|delete) (queue|vhost|exchange)|(queues|vhosts) (purge|delete)/, QUEUE],
  ["nats", /^(stream|str|s|object) (rm|del|delete|purge)|^kv (del|rm) \S+$/, QUEUE],
  ["celery", /purge/, QUEUE],
  ["rq", /^empty/, QUEUE],
  ["artisan", /^(queue|horizon):(clear|flush)/, QUEUE],
  ["temporal", /namespace delete/, "delete a namespace, with its workflows"],
];

const SECRET_STORES: readonly Action[] = [
  ["vault bao", /^(kv (metadata )?)?(delete|destroy)|^(secrets|auth) disable/, SECRET],
  ["consul", /^kv delete/, "delete a tree of keys", { with: "-recurse" }],
  ["op bw", /^((item|vault|document) delete|delete (item|folder))/, SECRET],
  ["doppler infisical", /^(secrets|projects|configs|environments) delete/, SECRET],
  ["pass gopass", /^(rm|remove|delete)/, SECRET],
  ["gh", /^secret (delete|remove)/, SECRET],
  ["glab", /^variable (delete|remove)/, SECRET],
  ["wrangler supabase fly flyctl", /^secrets? (delete|unset)/, SECRET],
  ["vercel vc", /^env (rm|remove)/, SECRET],
  ["firebase", /^functions:secrets:destroy/, SECRET],
  ["security", /^delete-(keychain|\w+-password|identity)/, SECRET],
  ["gpg gpg2", ANYTHING, "delete a private key", { needs: /--delete-secret/ }],
];

export const ACTIONS: readonly Action[] = [...HOSTING, ...QUEUES, ...SECRET_STORES];

export const RULES = [tableRule(DELETE_FROM_SERVICE, ACTIONS)];
