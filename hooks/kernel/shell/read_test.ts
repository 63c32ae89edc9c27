import assert from "node:assert/strict";
import { read, shown } from "./testing.ts";

const last = (command, files?, env?) => read(command, files, env).calls.at(-1)!;
const kinds = (command, files?) => read(command, files).unseen.map(({ kind }) => kind);

function finds(table: Record<string, string>) {
  for (const [command, calls] of Object.entries(table)) {
    const script = read(command);
    assert.equal(script.calls.map(shown).join(" ¦ "), calls, command);
    assert.deepEqual(script.unseen, [], command);
  }
}

Deno.test("each operand of `claudetto checks` is a command line, and `env` may get its variables from a file", () => {
  const programs = (command) => read(command).calls.map(({ program }) => program).join(" ");
  assert.equal(programs("claudetto checks -j 2 'make && rm a' --json 'git push'"), "claudetto make rm git");
  assert.equal(programs("env $(cat .env) npm start"), "cat npm");
  assert.equal(read("rm $(< list)").calls.at(-1).args[0].known, false);
});

Deno.test("finds the calls in every kind of compound command, in run order", () => {
  finds({
    "a && b || c; d | e & f": "a ¦ b ¦ c ¦ d ¦ e ¦ f",
    "(a; { b; }) > out": "a ¦ b",
    "if a; then b; elif c; then d; else e; fi": "a ¦ c ¦ b ¦ d ¦ e",
    "while a; do b; done; case $(c) in x) d;; esac": "a ¦ b ¦ c ¦ d",
    "for x in 1 2; do a $x; done": "a 1 ¦ a 2",
    "for ((i=$(a); i<3; i++)); do b $i; done": "a ¦ b ‹$i›",
    "a `b` <(c) $((1 + $(d)))": "b ¦ c ¦ d ¦ a ‹`b`› ‹<(c)› ‹$((1 + $(d)))›",
    "[[ -n $(a) ]]; X=${Y:-$(b)}": "a ¦ b",
    "f() { a $2; f; }; f x y": "a y ¦ f",
    "trap 'a $T' EXIT; T=x; b": "trap a $T EXIT ¦ b ¦ a x",
    "cat <<E\n$(a)\nE": "a ¦ cat",
    "coproc a; time b; ! c": "a ¦ b ¦ c",
  });
});

Deno.test("quoted data, comments and functions that nobody calls are no commands", () => {
  finds({
    "echo 'a; b' \"c | d\" # e": "echo a; b c | d",
    "cat <<'E'\n$(a)\nE": "cat",
    "f() { a; }": "",
    "command -v rm": "command -v rm",
    "bash -n -c a": "bash -n -c a",
  });
});

Deno.test("looks through wrappers and their options", () => {
  for (
    const command of [
      "r''m x",
      "\\rm x",
      "/bin/rm x",
      "rm.exe x",
      '"$BIN"/rm x',
      "$(which rm) x",
      "A=b sudo -u root -E C=d rm x",
      "doas -u root nice -n 5 ionice -c 3 chrt -f 1 rm x",
      "timeout -s KILL --kill-after=1 5 nohup setsid stdbuf -oL rm x",
      "env -i -u A - B=c rm x",
      "env -S 'A=b rm' x",
      "/usr/bin/time -f %e busybox rm x",
      "exec command builtin noglob caffeinate -t 5 rm x",
      "echo x | xargs -n 1 rm",
      "echo x | xargs -I% rm %",
      "parallel -j 2 rm ::: x",
      "bash -euo pipefail -c 'rm \"$1\"' _ x",
      "A=x sh -c 'rm $A'",
      "eval 'rm' x",
      "echo 'rm x' | sh",
      "bash <<< 'rm x'",
      "su - app -c 'rm x'",
      "flock /tmp/lock rm x",
      "watch -n 1 'rm x'",
      "npx -y rm@5 x",
      "pnpm --filter web exec rm x",
      "uv run --with a python -m rm x",
      "git submodule foreach 'rm x'",
      "git rebase main -x 'rm x'",
    ]
  ) assert.equal(shown(last(command)), "rm x", command);
  assert.deepEqual(last("sudo bash -c 'xargs rm'").wrappers, ["sudo", "bash", "xargs"]);
  assert.equal(last("pnpm rm lodash").program, "pnpm");
});

Deno.test("a command for another machine is read, and has no local paths", () => {
  for (
    const command of [
      "ssh -p 22 host -t 'cd /srv && rm x'",
      "ssh host <<E\nrm x\nE",
      "ssh host bash -s <<E\nrm x\nE",
      "docker exec -it -u root db sh -c 'rm x'",
      "docker compose -f a.yml exec -T db rm x",
      "kubectl -n prod exec pod -c app -- rm x",
    ]
  ) {
    const call = last(command);
    assert.deepEqual([shown(call), call.remote, call.cwd, call.path("/x")], ["rm x", true, null, null], command);
  }
});

Deno.test("follows the folder", () => {
  const folders = {
    "cd src && a": "/home/me/app/src",
    "(cd src); a": "/home/me/app",
    "cd src | b; a": "/home/me/app",
    "cd; a": "/home/me",
    "cd /x; cd /y; cd -; a": "/x",
    "pushd /x; popd; a": "/home/me/app",
    "cd $X; a": null,
    "if b; then cd /x; fi; a": null,
    "if b; then cd /x; exit; fi; a": "/home/me/app",
    "cd $(mktemp -d) && a": "/tmp/tmp.XXXXXXXXXX",
    "env -C /x a": "/x",
    "timeout 5 git -c a=b -C .. -C lib reset": "/home/me/lib",
  };
  for (const [command, cwd] of Object.entries(folders)) assert.equal(last(command).cwd, cwd, command);
  assert.equal(last('cd "$(git rev-parse --show-toplevel)"; a', { "/home/me/.git/HEAD": "ref" }).cwd, "/home/me");
});

Deno.test("knows where a call runs if the cd before it fails", () => {
  assert.equal(last("cd x; a").cwdIfCdFails, "/home/me/app");
  for (const command of ["cd x && a", "cd x || exit; a", "set -e; cd x; a", "if cd x; then a; fi"]) {
    assert.equal(last(command).cwdIfCdFails, null, command);
  }
});

Deno.test("an unknown value keeps its known parts and its origin, also through bash -c", () => {
  const [word] = last("D=$(pick); sh -c \"rm '$D/build'\"").args;
  assert.deepEqual([word.known, word.pieces, word.from.map(shown)], [false, ["", "/build"], ["pick"]]);
  for (const command of ["ls | xargs rm", "ls | while read f; do rm $f; done", "for f in $(ls); do rm $f; done"]) {
    assert.deepEqual(last(command).args[0].from.map(shown), ["ls"], command);
  }
  assert.equal(shown(last("if a; then D=x; fi; rm $D")), "rm ‹$D›");
});

Deno.test("only an unquoted wildcard is a glob", () => {
  assert.deepEqual(last("A='*'; a *.ts '*.ts' \\* $A \"$A\"").args.map((word) => word.glob), [
    true,
    false,
    false,
    true,
    false,
  ]);
  assert.equal(last('for f in *.ts; do a "$f"; done').args[0].glob, true);
});

Deno.test("takes variables from the environment, but never one that may be a secret", () => {
  const env = { OUT: "/x", GH_TOKEN: "abc", DB: "postgres://me:pw@db" };
  assert.equal(shown(last("a $OUT $GH_TOKEN $DB", {}, env)), "a /x ‹$GH_TOKEN› ‹$DB›");
});

Deno.test("reads the script files that a command runs", () => {
  const files = {
    "/home/me/app/x.sh": "\uFEFF#!/bin/sh\r\nif a; then rm $1; fi\r\n",
    "/home/me/app/py": "#!/bin/python\nrm y",
  };
  for (const command of ["./x.sh y", "bash x.sh y", "sh -s y < x.sh", "cat x.sh | bash -s y"]) {
    const call = last(command, files);
    assert.deepEqual([shown(call), call.file, call.span], ["rm y", "/home/me/app/x.sh", null], command);
  }
  assert.equal(shown(last("./py", files)), "py");
  assert.equal(shown(last("cat > new.sh <<'E'\nrm z\nE\nbash new.sh")), "rm z");
  assert.equal(shown(last(". ./vars; rm $A", { "/home/me/app/vars": "A=b" })), "rm b");
  const many = Object.fromEntries([..."012345678"].map((n) => [`/${n}`, "a"]));
  assert.deepEqual(kinds(Object.keys(many).map((file) => `sh ${file}`).join(";"), many), ["too-large"]);
});

Deno.test("a vast script file hides nothing that follows it, and its functions count as its own", () => {
  const { calls, unseen } = read(". /big; f; rm x", { "/big": `f() { $tool; }; ${"a;".repeat(100_000)}` });
  assert.equal(shown(calls.at(-1)!), "rm x");
  assert.deepEqual(unseen.map(({ kind, file }) => `${kind} ${file}`), ["too-large /big", "computed /big"]);
});

Deno.test("gives standard input, redirects and positions", () => {
  const command = "git commit -m 'a b' -F - 2>&1 >> log <<E\nhello\nE";
  const call = last(command);
  const written = ({ span }) => command.slice(span.start, span.end);
  assert.deepEqual([written(call.option("-m")), written(call.stdin), call.stdin!.text], [
    "'a b'",
    "hello\n",
    "hello\n",
  ]);
  assert.deepEqual(call.redirects.map(({ operator, path }) => [operator, path]), [[">>", "/home/me/app/log"]]);
  assert.equal(last("printf '%s;' a b | tee x | psql").stdin!.text, "a;b;");
  assert.equal(last("find . -exec echo {} + | wc").pipedFrom!.program, "find");
  assert.equal(last("git commit -m \"$(cat <<'E'\nfix $x\nE\n)\"").option("-m")!.text, "fix $x");
});

Deno.test("sorts options as the program does", () => {
  assert(last("git --git-dir x reset --har").is("git", "reset"));
  assert(last("git reset --har").hasFlag("--hard"));
  assert(!last("git push --force").hasFlag("--force-with-lease"));
  assert(!last("npm publish --dry").hasFlag("--dry-run"));
  assert(!last("rm -- -r").hasFlag("-r"));
  const { has, values, operands } = last("git commit -am -f -mx --message=y file").parse(["-m", "--message"]);
  assert.deepEqual([has("-a"), has("-f")], [true, false]);
  assert.deepEqual([...values("-m", "--message"), ...operands].map(({ text }) => text), [
    "-f",
    "x",
    "y",
    "commit",
    "file",
  ]);
});

Deno.test("tells which earlier calls have surely run", () => {
  const follows = (command) => {
    const { calls } = read(command);
    return calls.at(-1)!.follows(calls.find((call) => call.program === "a")!);
  };
  assert.deepEqual(["a; b", "x && a && b", "a; if x; then b; fi"].map(follows), [true, true, true]);
  assert.deepEqual(["x && a; b", "x || a; b", "if x; then a; else b; fi", "a & b"].map(follows), [
    false,
    false,
    false,
    false,
  ]);
});

Deno.test("reports what it cannot see", () => {
  for (const command of ["$cmd x", "git $verb", 'eval "$(a)"', "a | sh", "bash <(a)", "sudo $(a)"]) {
    assert.deepEqual(kinds(command), ["computed"], command);
  }
  assert.deepEqual(read("curl x | sudo bash").unseen[0].from.map(shown), ["curl x"]);
  for (const command of ["echo 'a", "a &&", "echo $(if)", "bash -c 'a )'"]) {
    assert.deepEqual(kinds(command), ["syntax"], command);
  }
});

Deno.test("refuses a command past its limits", () => {
  const nested = (open, close, times) => `${open.repeat(times)}a${close.repeat(times)}`;
  assert.deepEqual(kinds(nested("{ ", "; }", 100)), []);
  for (const times of [101, 50_000]) {
    for (const [open, close] of [["{ ", "; }"], ["echo $(", ")"], ["sudo ", ""], ["eval ", ""], ["${a:-", "}"]]) {
      assert.match(kinds(nested(open, close, times)).join(), times > 101 ? /^too-(deep|large)$/ : /^too-deep$/, open);
    }
  }
  for (const command of ["a".repeat(1_000_001), `A=a;${"A=$A$A;".repeat(40)}`, `echo ${"{a,b}".repeat(40)}`]) {
    assert.deepEqual(kinds(command), ["too-large"]);
  }
});
