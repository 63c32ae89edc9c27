/** Which files hold secrets, going by their paths. */
import { basename } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { isScratch, isWithin } from "../places.ts";

const ENV_FILE = /^(\.env([.-][\w.-]+)?|\.dev\.vars|(secrets?|prod(uction)?)\.env)$/i;
/** Templates, encrypted copies and code. */
const NO_VALUES =
  /[.-](example|sample|template|tmpl|tpl|dist|defaults?|schema|j2|vault|enc|encrypted|gpg|age|md|[cm]?[jt]s)([.-]|$)/i;

const KEY_FOLDER = /(^|\/)\.(ssh|gnupg)(\/|$)/i;
const PUBLIC =
  /\.(pub|conf|sock)$|\/(config(\.d(\/.*)?)?|known_hosts[\w.]*|authorized_keys2?|allowed_signers|pubring\.\w+)$/i;
const CREDENTIALS = new RegExp(
  `(^|/)(${
    [
      "id_(rsa|dsa|ecdsa|ed25519)?|[._]netrc|\\.(git-credentials|pgpass|my\\.cnf|vault-token)",
      "\\.aws(/credentials|/(sso|cli)/cache(/.*)?)?|\\.docker(/config\\.json)?|\\.kube(/config)?",
      "\\.(cargo|gem|terraform\\.d)/credentials[\\w.]*|\\.claude/\\.credentials\\.json|\\.config/gh/hosts\\.yml",
      "\\.azure/\\w*token\\w*\\.\\w+|\\.config/gcloud/(\\w*credentials[^/]*|access_tokens\\.db)(/.*)?",
    ].join("|")
  })$|^/(etc/(g?shadow|ssh/ssh_host_\\w+_key))$`,
  "i",
);
/** These hold plain settings more often than a token, so their text decides. */
const SETTINGS = /(^|\/)\.(npmrc|pypirc)$/;
const TOKEN_LINE = /^[^#;\n]*(_authToken|_auth|password)\s*[=:]\s*[^\s$]/im;

/** `env` is a project's settings, which may be copied about. A `key` belongs to the user, and stays where it is. */
export type SecretKind = "env" | "key";

/** Whether a file or folder holds secrets. A path that is not absolute is on another machine, or is only partly known. */
export function secretKindOf(path: string, hook: Hook): SecretKind | null {
  const { files, env } = hook.world;
  const name = basename(path);
  if (ENV_FILE.test(name) && !NO_VALUES.test(name)) {
    // A Python environment may be called .env.
    return path.startsWith("/") && (isScratch(path, hook) || files.stat(path)?.kind === "folder") ? null : "env";
  }
  const isSettings = SETTINGS.test(path);
  if (!isSettings && !CREDENTIALS.test(path) && !(KEY_FOLDER.test(path) && !PUBLIC.test(path))) return null;
  const project = hook.project.root();
  // In a project, such names are fixtures or the project's own settings.
  if (isScratch(path, hook) || isWithin(path, project) && !isWithin(env.places().home, project)) return null;
  return !isSettings || path.startsWith("/") && TOKEN_LINE.test(files.read(path) ?? "") ? "key" : null;
}
