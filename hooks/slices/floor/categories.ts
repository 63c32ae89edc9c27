/**
 * Which calls wake which file of rules. Every command pays for this table, and a pattern costs most when it is first
 * run, so a test of the name or of plain text comes before each.
 */
import { isOptedIn } from "../../kernel/rule.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { type Category, programs } from "./category.ts";
import { INTERPRETER } from "./file_categories.ts";
import { mayBeSecret } from "./secret_hint.ts";

type Test = (call: Call) => boolean;

export const SHELL = /^(ba|z|da|k|a|mk|fi|t?c)?sh$/;
export const DISK_DEVICE = /^\/dev\/((s|h|v|xv)d[a-z]|nvme\d|mmcblk|r?disk|md\d|dm-|mapper\/|a?da\d|root$|k?mem$)/;

const DESTROYS =
  /del|destroy|remov|purge|prune|terminat|drop|reset|wipe|flush|trunc|uninst|forget|clea[nr]|expire|disable|unset|restore|rebuild|trim-|(^|[ -])(rm|rb|down|dn|un)/i;

const mentions = ({ args, redirects }: Call, ...parts: string[]): boolean =>
  [...args, ...redirects.map(({ target }) => target)].some(({ text }) => parts.some((part) => text.includes(part)));
const says = ({ args }: Call, word: RegExp): boolean => args.some(({ text }) => word.test(text));
const saying = (names: string, word = DESTROYS): Test => {
  const isNamed = programs(names);
  return (call) => isNamed(call) && says(call, word);
};
const any = (...tests: Test[]): Test => (call) => tests.some((test) => test(call));
const git = (verbs: string, word = /^/): Test => (call) =>
  call.program === "git" && verbs.split(" ").includes(call.args[0]?.text) && says(call, word);
/** A task of a project's own script, as in `python manage.py flush`. */
const script = (word: RegExp): Test => (call) =>
  INTERPRETER.test(call.program) && /(manage|setup)\.py$|(artisan|console|ace|rails)$/.test(call.args[0]?.text) &&
  says(call, word);

export const isDownloader = any(
  programs("curl wget wget2 fetch http https xh aria2c lwp-request"),
  saying("gh", /^api$/),
);
export const isDecoder = any(
  saying("base64 base32 basenc openssl", /^(-[a-z]*d[a-z]?|-D|--decode)$/),
  saying("xxd", /^-r/),
);
export const isBlindSource = any(isDownloader, isDecoder);
const isNetcat = programs("nc ncat netcat socat telnet");

const hintsAtSecret = ({ text, glob, from }: Word): boolean =>
  mayBeSecret(text) || glob && /(^|\/)\.[^./]*[*?[]/.test(text) ||
  from.some((source) => /^(find|ls|fd)$/.test(source.program) && source.args.some(({ text }) => mayBeSecret(text)));

/** A search through hidden files for what sounds like a secret's name. */
export const searchesForSecret: Test = (call) =>
  (call.program.endsWith("grep")
    ? call.hasFlag("-r", "-R", "--recursive")
    : call.program === "rg" && call.hasFlag("-uu", "-uuu", "--hidden")) &&
  says(call, /^[^. /]{0,200}(KEY|SECRET|TOKEN|PASS|_URL|DSN)|^(api_?key|secret|token|password)/);

const DATA_WORD = /drop|truncate|delete|update|flush|remove|destroy|unlink|^del$|\.([cs]ql|js)$/i;
const isDatabaseClient = programs(
  "sql psql pgcli mysql mariadb mycli sqlite sqlite3 litecli duckdb clickhouse clickhouse-client cqlsh sqlcmd sqlplus " +
    "usql cockroach snowsql snow trino presto spark-sql hive beeline influx cypher-shell mongo mongosh redis-cli valkey-cli " +
    "keydb-cli bq heroku prisma wrangler turso supabase pscale wp fly railway rails django-admin manage.py artisan",
);

/** The categories about git, secrets, the system and remote services. */
export const CATEGORIES: readonly Category[] = [
  {
    wakes: any(
      git("restore checkout-index"),
      (call) => git("checkout")(call) && (!call.hasFlag("-b") || call.hasFlag("-f")),
      git("reset switch read-tree worktree submodule apply", /^-(-(h|f|di|re[sv])|\w*[fR])/),
    ),
    load: () => import("./git/discard.ts"),
  },
  { wakes: git("clean"), load: () => import("./git/clean.ts") },
  {
    wakes: any(
      git("branch checkout switch", /^(-\w*[DfMBC]|--forc)/),
      git("tag push", /^(-\w*d|--de|:)/),
      git("update-ref"),
      git("reset fetch", /^--ha|^[^/]*\w:\w/),
    ),
    load: () => import("./git/refs.ts"),
  },
  { wakes: git("push", /^(-\w*[fd]|--(f|de|m|pru)|[+:])/), load: () => import("./git/push.ts") },
  {
    wakes: any(
      git("stash reflog gc", /^(drop|clear|expire|delete|--pr.*)$/),
      git("prune filter-branch filter-repo update-ref"),
    ),
    load: () => import("./git/history.ts"),
  },
  {
    when: (_, { event }) => Boolean(event.agent_id),
    wakes: git("checkout switch reset stash"),
    load: () => import("./git/shared_checkout.ts"),
  },
  {
    wakes: (call) =>
      call.args.some(hintsAtSecret) || call.redirects.some(({ operator, target }) =>
        operator === "<" && hintsAtSecret(target)
      ) ||
      ["/.ssh", "/.gnupg", "/.aws", "/.docker", "/.kube"].some((folder) => call.cwd?.includes(folder)) ||
      git("add", /^(-\w*f|--force)/)(call) || searchesForSecret(call) ||
      saying("gpg gpg2 security aws", /secret|keychain|password|session_token/)(call),
    load: () => import("./secrets/commands.ts"),
  },
  {
    when: (calls) =>
      calls.some((call) =>
        isBlindSource(call) || isNetcat(call) || call.program === "openssl" ||
        mentions(call, "/dev/tcp/", "/dev/udp/") ||
        INTERPRETER.test(call.program) && says(call, /sock|\bnet\b|\b(exec|eval)\(/i)
      ),
    wakes: (call) =>
      SHELL.test(call.program) || INTERPRETER.test(call.program) ||
      /^(eval|source|\.|su|ssh|)$|\.\w+$/.test(call.program) ||
      isNetcat(call) && says(call, /^-\w*[ec]$|exec|system:/i),
    load: () => import("./remote_code.ts"),
  },
  {
    wakes: any(
      ({ program }) => program.startsWith("mkfs") || program.startsWith("newfs"),
      programs(
        "mke2fs mkdosfs mkntfs mkswap wipefs blkdiscard pvcreate pvremove vgremove badblocks fdisk gdisk cfdisk sfdisk " +
          "sgdisk parted diskutil asr cryptsetup nvme hdparm mdadm zpool format format.com format-volume clear-disk " +
          "remove-partition",
      ),
      (call) =>
        mentions(call, "/dev/") &&
        [...call.args, ...call.redirects.map(({ target }) => target)].some(({ text }) =>
          DISK_DEVICE.test(text.replace("of=", ""))
        ),
    ),
    load: () => import("./system/disk.ts"),
  },
  {
    wakes: (call) =>
      programs("chmod chown chgrp setfacl")(call) &&
      (call.parent !== null || says(call, /^(-\w*R|--rec|\{\}|[0-7]?[0-7]{2}[02367]$|[4-7]\d{3}$|\w*[+=]\w*[ws])/)),
    load: () => import("./system/permissions.ts"),
  },
  {
    wakes: any(
      programs(
        "csrutil spctl socketfilterfw fdesetup nvram pfctl ufw iptables ip6tables nft setenforce aa-teardown aa-disable " +
          "mokutil netsh set-netfirewallprofile set-mppreference shutdown reboot halt poweroff stop-computer " +
          "restart-computer telinit killall5 crontab userdel deluser sysadminctl",
      ),
      saying("systemctl service", /^(stop|disable|mask|poweroff|reboot|halt|kexec|emergency|rescue)$/),
      saying("defaults apt apt-get dnf yum zypper rpm apk", /LSQuar|globalstate|allow-?(un|ins)|no-?gpg|nosig/i),
      git("config", /sslverify/i),
      (call) => mentions(call, "strict-ssl"),
      saying("kill", /^-?1$/),
      (call) => mentions(call, "/etc/sudoers", "/etc/shadow", "/etc/passwd", "/etc/selinux", "authorized_keys"),
    ),
    load: () => import("./system/security.ts"),
  },
  {
    when: (_, hook) => isOptedIn("system/privilege", hook) || isOptedIn("system/global-install", hook),
    wakes: (call) =>
      !call.remote &&
      ([call.program, ...call.wrappers].some((name) =>
        /^(sudo|doas|pkexec|su|runuser|dpkg|rpm|pacman|installer)$/.test(name)
      ) ||
        says(call, /^(install|i|add|a)$/) && call.program !== "git"),
    load: () => import("./system/privilege.ts"),
  },
  {
    wakes: any(
      (call) => isDatabaseClient(call) && (call.stdin !== null || says(call, DATA_WORD)),
      script(/^(shell|dbshell|tinker)/),
      saying("curl aws gcloud", /^\s*(--\S+=)?(drop|truncate|delete|update|alter) \S/i),
    ),
    load: () => import("./db/clients.ts"),
  },
  {
    wakes: any(
      programs("dropdb pg_dropcluster pg_restore"),
      script(/flush|reset|zero|fresh|wipe|drop|fixtures|d:d:d/),
      saying(
        "mysqladmin mariadb-admin mongorestore mongoimport influx etcdctl prisma drizzle-kit rails rake manage.py " +
          "django-admin artisan sail ace console symfony doctrine alembic flask sequelize typeorm " +
          "typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm knex mix dotnet dotnet-ef flyway liquibase supabase " +
          "diesel sqlx dbmate goose migrate atlas wp drush",
        /del|drop|reset|purge|trunc|load|replant|VERSION=0|flush|zero|fresh|wipe|down|undo|rollback|clean|empty|install|force|loss|no-backup|d:d:d|^0$/i,
      ),
      saying(
        "npm pnpm yarn bun make just task cargo mvn mvnw gradle gradlew",
        /^\S*(reset|drop|wipe|nuke|fresh|flyway:?clean)/i,
      ),
    ),
    load: () => import("./db/resets.ts"),
  },
  {
    wakes: any(
      saying("docker podman nerdctl finch docker-compose podman-compose sail", /^(rm|remove|prune|down|reset)$/),
      saying("colima limactl orb orbctl rdctl vagrant multipass lxc incus virsh VBoxManage vboxmanage wsl ddev lando"),
      saying("virsh", /undefine/),
    ),
    load: () => import("./services/containers.ts"),
  },
  {
    wakes: any(
      programs("semantic-release release-it np goreleaser"),
      script(/^upload$/),
      saying(
        "npm pnpm yarn bun deno jsr lerna changeset nx vsce ovsx poetry uv flit hatch pdm rye maturin wally cargo gem " +
          "twine setup.py cabal stack luarocks conan anaconda nuget choco helm rake dotnet mvn mvnw gradle gradlew sbt pod dart " +
          "flutter mix docker podman crane skopeo oras",
        /^(\S*[:.]|un)?publish|^(deprecate|yank|upload|(--)?push|delete|deploy\S*|release(:perform)?|hex\.retire)$/,
      ),
      saying("npm pnpm yarn", /^(rm|remove)$/),
      saying("gh glab hub tea", /^(delete(-asset)?|archive|transfer|--(visibility.*|public|clobber|draft=false))$/),
      (call) => /^(gh|glab)$/.test(call.program) && says(call, /^release$/) && says(call, /^create$/),
    ),
    load: () => import("./services/publish.ts"),
  },
  {
    wakes: any(
      programs("aws-nuke cloud-nuke"),
      saying(
        "terraform tofu terragrunt pulumi cdk cdktf serverless sls sst sam amplify copilot azd eb eksctl kops kubeadm " +
          "talosctl nomad aws gcloud az bq cbt doctl linode-cli hcloud vultr-cli scw civo oci openstack ibmcloud exo aliyun",
      ),
      saying(
        "terraform tofu terragrunt aws az",
        /^(push|apply$|--?replace|deregister-|close-acc|release-add|(--mode=)?complete$)/i,
      ),
      saying("docker", /^(stack|service)$/),
    ),
    load: () => import("./services/cloud.ts"),
  },
  {
    wakes: any(
      saying("aws s3cmd s5cmd gsutil gcloud az azcopy rclone mc mcli b2 hdfs hadoop"),
      saying("gsutil rclone", /sync$/),
    ),
    load: () => import("./services/storage.ts"),
  },
  {
    wakes: saying(
      "kubectl oc k helm helmfile argocd flux istioctl",
      /^(del(ete)?|un(install)?|destroy|rm|replace|--prune.*)$/,
    ),
    load: () => import("./services/kubernetes.ts"),
  },
  {
    wakes: any(
      (call) => call.program.startsWith("kafka-") && (says(call, DESTROYS) || call.program.includes("delete")),
      script(/^(queue|horizon):/),
      saying(
        "heroku fly flyctl vercel vc netlify ntl wrangler supabase firebase railway render koyeb dokku cf modal databricks snow " +
          "turso pscale neonctl neon atlas upstash ccloud xata rpk confluent kaf kafkactl pulsar-admin rabbitmqctl " +
          "rabbitmqadmin nats celery artisan temporal vault bao consul op bw doppler infisical pass gopass security gpg gpg2",
      ),
      saying("gh glab rq heroku firebase", /^(delete|remove|empty|pg:copy|database:set)$/),
    ),
    load: () => import("./services/hosted.ts"),
  },
  {
    wakes: any(
      programs("lvremove tarsnap"),
      saying(
        "restic rustic resticprofile autorestic borg borgmatic kopia duplicity duplicacy rdiff-backup tmutil timeshift " +
          "snapper vssadmin wbadmin velero pgbackrest wal-g barman nodetool zfs btrfs virsh",
      ),
      saying("zfs tmutil", /^(rollback|thin)/),
    ),
    load: () => import("./services/backups.ts"),
  },
  {
    wakes: saying("curl wget http https xh gh glab", /^(-X|--\w+=)?DELETE$|_delete_by_query/i),
    load: () => import("./services/requests.ts"),
  },
];
