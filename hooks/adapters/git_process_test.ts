import assert from "node:assert/strict";
import { playground } from "../../testing/playground.ts";
import { once } from "../kernel/values.ts";
import { gitOutput, runGit } from "./git_process.ts";

/** A repository with a changed file, and `~/probe`, a program that leaves a mark and copies its input. */
async function probed() {
  const ground = await playground("repo");
  ground.write({ "~/probe": `#!/bin/sh\necho ran >>"$HOME/mark"\ncat\n`, ".gitattributes": "*.ts filter=f diff=d\n" });
  await ground.sh(`chmod +x ~/probe; git add -A; git commit -qm Attributes; sed -i s/hi/ho/ src/app.ts`);
  const marked = async () => await ground.sh("cat ~/mark 2>/dev/null || true; rm -f ~/mark") !== "";
  return Object.assign(ground, { marked, probe: `${ground.home}/probe` });
}

const set = (key) => `git config '${key}' ~/probe`;
const SIGNED =
  `git cat-file commit HEAD | sed '/^committer/a gpgsig -----BEGIN PGP SIGNATURE-----\\n x\\n -----END PGP SIGNATURE-----' |
  git hash-object -t commit -w --stdin | xargs git update-ref HEAD`;
const SUBMODULE =
  `git init -q sub; (cd sub; echo a >a.ts; echo '* filter=s' >.gitattributes; git add -A; git commit -qm A
  ${set("filter.s.clean")}; echo b >a.ts); git add sub 2>/dev/null; git commit -qm Sub`;

for (
  const [name, setUp, line, dir = "."] of [
    ["a file system monitor", set("core.fsmonitor"), "status"],
    ["a clean filter", set("filter.f.clean"), "status"],
    ["a required filter", `${set("filter.f.clean")}; git config filter.f.required true`, "diff --stat"],
    ["a filter process", `git config filter.f.process '~/probe </dev/null'`, "diff"],
    ["a filter with = in its name", `echo '* filter=a=b' >.gitattributes; ${set("filter.a=b.clean")}`, "status"],
    [
      "a filter in an included file",
      `git config -f ~/more filter.f.clean ~/probe; git config include.path ~/more`,
      "status",
    ],
    [
      "a filter, in a linked worktree",
      `git worktree add -q wt; ${set("filter.f.clean")}; sed -i s/hi/ho/ wt/src/app.ts`,
      "diff",
      "wt",
    ],
    [
      "a filter in the worktree's config",
      `git config extensions.worktreeConfig true; git config --worktree filter.f.clean ~/probe`,
      "diff",
    ],
    ["a smudge filter", set("filter.f.smudge"), "cat-file --filters HEAD:src/app.ts"],
    ["a text conversion", set("diff.d.textconv"), "diff"],
    ["a text conversion in the log", set("diff.d.textconv"), "log -p"],
    ["an external diff", set("diff.external"), "diff"],
    ["a diff driver", set("diff.d.command"), "diff"],
    ["a signature checker", `${SIGNED}; ${set("gpg.program")}`, "log --format=%G?"],
    ["a hook", "cp ~/probe .git/hooks/pre-commit", "commit -qam More"],
    ["a hook folder", "mkdir h; cp ~/probe h/reference-transaction; git config core.hooksPath h", "tag v1"],
    ["an undeclared submodule's filter", SUBMODULE, "status"],
    ["a declared submodule's filter", `${SUBMODULE}; git config -f .gitmodules submodule.sub.path sub`, "status"],
    [
      "a bare repository among the files",
      `cp -r .git bare; git -C bare config core.worktree ..; git config -f bare/config filter.f.clean ~/probe`,
      "diff",
      "bare",
    ],
  ]
) {
  Deno.test(`git does not run ${name}`, async () => {
    await using ground = await probed();
    await ground.sh(`${setUp}; rm -f ~/mark`);
    const ran = await runGit(ground.host, `${ground.project}/${dir}`, line.split(" "));
    assert.equal(ran.code, 0, ran.stderr);
    assert.equal(await ground.marked(), false);
    await ground.sh(`cd ${dir}; git ${line.replace("v1", "v2").replace("-qam", "--allow-empty -qam")} || true`);
    assert.equal(await ground.marked(), true, "plain git does run it");
  });
}

Deno.test("a declared submodule's change is still seen", async () => {
  await using ground = await probed();
  await ground.sh(`${SUBMODULE}; git config -f .gitmodules submodule.sub.path sub`);
  assert.match(await gitOutput(ground.host, ground.project, ["status", "--porcelain"]), /^ M sub$/m);
});

Deno.test("the user's own filter runs, also where the repository names another", async () => {
  await using ground = await probed();
  await ground.sh(`git config --global filter.f.clean 'sed s/ho/hi/'; ${set("filter.f.clean")}`);
  assert.equal(await gitOutput(ground.host, ground.project, ["diff", "--name-only"]), "");
  assert.equal(await ground.marked(), false);
});

Deno.test("a write fails rather than store a file unfiltered, unless the project is trusted", async () => {
  await using ground = await probed();
  await ground.sh(set("filter.f.clean"));
  assert.notEqual((await runGit(ground.host, ground.project, ["add", "src"])).code, 0);
  assert.equal(await ground.marked(), false);
  assert.equal((await runGit(ground.host, ground.project, ["add", "src"], { trusted: true })).code, 0);
  assert.equal(await ground.marked(), true);
});

Deno.test("looking never rewrites the index", async () => {
  await using ground = await playground("repo");
  const index = () => ground.sh("stat -c '%i %y' .git/index; cksum .git/index");
  await ground.sh("touch src/app.ts");
  const before = await index();
  for (const line of ["status --porcelain", "diff --name-only", "diff --name-only HEAD"]) {
    assert.equal(await gitOutput(ground.host, ground.project, line.split(" ")), "");
  }
  assert.doesNotMatch(await gitOutput(ground.host, ground.project, ["describe", "--always", "--dirty"]), /dirty/);
  assert.equal(await index(), before);
  assert.equal(await ground.sh("ls $TMPDIR"), "");
  await ground.sh("git diff");
  assert.notEqual(await index(), before, "plain git does rewrite it");
});

/** A server on loopback that wants a password. */
function lockedServer() {
  const passwords = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    passwords.push(atob(request.headers.get("authorization")?.slice(6) ?? ""));
    return new Response("", { status: 401, headers: { "www-authenticate": 'Basic realm="git"' } });
  });
  const shutdown = once(() => server.shutdown());
  return { url: `http://127.0.0.1:${server.addr.port}`, shutdown, passwords, [Symbol.asyncDispose]: shutdown };
}

const QUIET = `printf '#!/bin/sh\\necho ran >>"$HOME/mark"\\n' >~/probe`;
for (
  const [name, setUp] of [
    ["an ssh command", `git remote add origin ssh://ADDRESS/r; ${set("core.sshCommand")}`],
    ["an upload-pack", `git clone -q --bare . ~/r; git remote add origin ~/r; ${set("remote.origin.uploadpack")}`],
    ["an ext:: remote", `git remote add origin "ext::$HOME/probe"; git config protocol.ext.allow always`],
    [
      "a rewritten address",
      `git remote add origin URL/r; git config "url.ext::$HOME/probe .insteadOf" URL; git config protocol.allow always`,
    ],
    ["a proxy command", `git remote add origin git://ADDRESS/r; ${set("core.gitProxy")}`],
    ["a credential helper", `git remote add origin URL/r; ${set("credential.helper")}`],
    ["one host's credential helper", `git remote add origin URL/r; ${set("credential.URL.helper")}`],
    ["a password prompt", `git remote add origin URL/r; ${set("core.askPass")}`],
    ["the user's password prompt", `git remote add origin URL/r; git config --global core.askPass ~/probe`],
  ]
) {
  Deno.test(`a fetch does not run ${name}`, async () => {
    await using ground = await probed();
    await using server = lockedServer();
    await ground.sh(`${QUIET}; git config --global core.sshCommand false`);
    await ground.sh(setUp.replaceAll("URL", server.url).replaceAll("ADDRESS", server.url.slice(7)));
    // Git's own protocol would wait for an HTTP server for ever.
    if (setUp.includes("git://")) await server.shutdown();
    await runGit(ground.host, ground.project, ["fetch", "origin", "main"]);
    assert.equal(await ground.marked(), false);
    await ground.sh("GIT_TERMINAL_PROMPT=0 git fetch origin main || true");
    assert.equal(await ground.marked(), true, "plain git does run it");
  });
}

Deno.test("a fetch uses the user's own credential helper, and their ssh command in batch mode", async () => {
  await using ground = await probed();
  await using server = lockedServer();
  await ground.sh(`git remote add origin ${server.url}/r; ${set("credential.helper")}
    git config --global credential.helper '!f() { echo username=dev; echo password=own; }; f'
    git remote add other ssh://${server.url.slice(7)}/r
    printf '#!/bin/sh\\necho "$@" >~/ssh-args; exit 1\\n' >~/ssh; chmod +x ~/ssh; git config --global core.sshCommand ~/ssh`);
  await runGit(ground.host, ground.project, ["fetch", "origin", "main"]);
  await runGit(ground.host, ground.project, ["fetch", "other", "main"]);
  assert.ok(server.passwords.includes("dev:own"));
  assert.match(ground.read("~/ssh-args"), /^-o BatchMode=yes /);
  assert.equal(await ground.marked(), false);
});

Deno.test("git starts no pager", async () => {
  await using ground = await probed();
  await ground.sh(`${set("core.pager")}; ${set("pager.log")}`);
  assert.match(await gitOutput(ground.host, ground.project, ["log", "--oneline"]), /Add the greeter/);
  assert.equal(await ground.marked(), false);
});

Deno.test("a fetch uses no transport that the user has forbidden", async () => {
  await using ground = await playground("origin");
  const fetched = async () => (await runGit(ground.host, ground.project, ["fetch", "origin", "main"])).code === 0;
  assert.equal(await fetched(), true);
  await ground.sh("git config --global protocol.file.allow never");
  assert.equal(await fetched(), false);
});
