/** How a program that starts another one is given it. */
export interface Launcher {
  /** Its options that take a value, separated by spaces. */
  valued?: string;
  /** How many operands of its own come before the command. */
  skip?: number;
  /** Options whose value is shell code. */
  code?: string;
  /** Options whose value is the folder to run in. */
  folder?: string;
  /** Options with which it starts nothing. */
  idle?: string;
  /** Whether it joins its operands into shell code. */
  joins?: boolean;
  /** Whether each operand is shell code of its own. */
  each?: boolean;
  /** Whether the command is what follows `--`, when there is one. */
  dashes?: boolean;
  remote?: boolean;
}

/** Programs that only run another one, and so are no calls of their own. */
export const WRAPPERS: Record<string, Launcher> = {
  sudo: {
    valued: "-u -g -h -p -C -R -T -U -r -t --user --group --host --prompt --role --type",
    folder: "-D --chdir",
    idle: "-l -v -e --list",
  },
  doas: { valued: "-u -C" },
  pkexec: { valued: "--user" },
  env: { valued: "-u -P --unset -S --split-string", folder: "-C --chdir" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c -n --class --classdata", idle: "-p" },
  chrt: { skip: 1, idle: "-p" },
  taskset: { skip: 1, idle: "-p" },
  timeout: { valued: "-s -k --signal --kill-after", skip: 1 },
  gtimeout: { valued: "-s -k --signal --kill-after", skip: 1 },
  time: { valued: "-f -o --format --output" },
  stdbuf: { valued: "-i -o -e --input --output --error" },
  exec: { valued: "-a" },
  command: { idle: "-v -V" },
  caffeinate: { valued: "-t -w" },
  strace: { valued: "-e -o -p -s -u -E" },
  nohup: {},
  setsid: {},
  busybox: {},
  builtin: {},
  noglob: {},
  nocorrect: {},
  unbuffer: {},
  chronic: {},
  winpty: {},
  shx: {},
  microk8s: {},
  k3s: {},
  "cross-env": {},
  "xvfb-run": { valued: "-n -s -f -e" },
};

const NPX: Launcher = { valued: "-p --package -w --workspace --registry --filter", code: "-c --call" };
const UV: Launcher = {
  valued: "--from --with --with-requirements -p --python --project --extra --group --package --env-file --spec",
  folder: "--directory",
};
const SU: Launcher = { valued: "-s -g -u --shell", code: "-c --command", skip: 1, dashes: true };
const CONTAINER: Launcher = {
  valued:
    "-e -u -w -v -p -l -m -h --env --env-file --user --workdir --volume --mount --publish --name --network --net " +
    "--entrypoint --platform --label --memory --cpus --index --add-host --gpus --restart --pull --volumes-from",
  skip: 1,
  remote: true,
};
const AFTER_DASHES: Launcher = { dashes: true, skip: Infinity };
const POD: Launcher = { valued: "-n -c --namespace --container --context", skip: 1, dashes: true, remote: true };

/** Programs, with their subcommand if they need one, that are calls of their own and start another. */
export const LAUNCHERS: Record<string, Launcher> = {
  npx: NPX,
  corepack: {},
  pnpx: NPX,
  bunx: NPX,
  "npm exec": NPX,
  "npm x": NPX,
  "pnpm exec": {},
  "pnpm dlx": NPX,
  "yarn exec": {},
  "yarn dlx": NPX,
  "bun x": NPX,
  uvx: UV,
  "uv run": UV,
  "pipx run": UV,
  "poetry run": {},
  "pipenv run": {},
  "pdm run": {},
  "bundle exec": {},
  "conda run": { valued: "-n -p --name --prefix" },
  "direnv exec": { skip: 1 },
  "railway run": { valued: "-s -e --service --environment" },
  "mise exec": AFTER_DASHES,
  "mise x": AFTER_DASHES,
  "op run": AFTER_DASHES,
  "doppler run": AFTER_DASHES,
  "dotenvx run": AFTER_DASHES,
  "aws-vault exec": AFTER_DASHES,
  dotenv: { valued: "-e -v -c", dashes: true },
  "nix-shell": { code: "--run --command", skip: Infinity },
  su: SU,
  runuser: SU,
  script: { code: "-c --command", skip: Infinity },
  flock: { valued: "-w -E --timeout", code: "-c --command", skip: 1 },
  watch: { valued: "-n --interval", joins: true },
  hyperfine: { valued: "-w -r -p -c -s -n -L --warmup --runs --prepare --cleanup --setup --export-json", each: true },
  concurrently: { valued: "-n -c -p -s --names --prefix --prefix-colors --success", each: true },
  "claudetto checks": { valued: "-j --jobs --timeout", each: true },
  "git submodule foreach": { joins: true },
  "git bisect run": {},
  "git rebase": { code: "-x --exec", skip: Infinity },
  ssh: { valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w", skip: 1, joins: true, remote: true },
  sshpass: { valued: "-p -f -d" },
  chroot: { skip: 1, remote: true },
  "docker exec": CONTAINER,
  "docker run": CONTAINER,
  "docker container exec": CONTAINER,
  "docker compose exec": CONTAINER,
  "docker compose run": CONTAINER,
  "kubectl exec": POD,
  "kubectl run": { ...POD, skip: Infinity },
  "oc exec": POD,
  "heroku run": { valued: "-a -r --app --remote", joins: true, remote: true },
  "fly ssh console": { code: "-C --command", skip: Infinity, remote: true },
  "vagrant ssh": { code: "-c --command", skip: Infinity, remote: true },
  "gcloud compute ssh": { code: "--command", skip: Infinity, remote: true },
};

/** Other names for the programs above. */
export const SAME_AS: Record<string, string> = {
  podman: "docker",
  nerdctl: "docker",
  "docker-compose": "docker compose",
  "podman-compose": "docker compose",
  flyctl: "fly",
  micromamba: "conda",
  mamba: "conda",
};

/** Packages that `npx` runs as a program of another name. */
export const PACKAGE_PROGRAMS: ReadonlyMap<string, string> = new Map([
  ["@changesets/cli", "changeset"],
  ["@railway/cli", "railway"],
  ["aws-cdk", "cdk"],
  ["firebase-tools", "firebase"],
  ["netlify-cli", "netlify"],
  ["sequelize-cli", "sequelize"],
]);

/** Options that take a value and may come before a launcher's subcommand. */
export const BEFORE_SUBCOMMAND =
  "-f -p -H -n -C -F --file --project-name --profile --env-file --host --context --namespace --kubeconfig --filter --dir --cwd --prefix"
    .split(" ");

/** Tools that `pnpm`, `yarn` and `bun` run by their bare name. Other names there may be their own subcommands. */
export const PACKAGE_TOOLS =
  /^(rimraf|del-cli|shx|prisma|drizzle-kit|knex|sequelize|typeorm|supabase|wrangler|vercel|netlify|firebase|cdk|sst|serverless|lerna|changeset|vsce|tsx|dotenv|cross-env|mikro-orm|cdktf|sls|semantic-release|release-it)$/;
