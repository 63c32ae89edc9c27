import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readPowerShell } from "./powershell.ts";
import { read, shown, surroundings } from "./testing.ts";
import { writesOf } from "./writes.ts";

const SEED = { seed: 7, numRuns: 1500 };
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const joinedFrom = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((list) => list.join(""));

Deno.test("no text makes a reader throw or fail inside", async () => {
  const symbols = [
    ..." \n;|&(){}<>'\"`$\\*~=,#",
    "$(",
    "${",
    "<<E\n",
    "\nE\n",
    "[[ ",
    " ]]",
    "{1..3}",
    "\uFDD0",
    "@",
    ":-",
    "%",
  ];
  const words = ("if then fi for in do done case esac f() cd eval sh -c xargs find -exec env -S ssh git -C sudo rm " +
    "printf export read trap shift A=b $A $@ constructor __proto__ mv sed -i Remove-Item -Path foreach iex cmd /c")
    .split(" ").map((word) => `${word} `);
  await fc.assert(
    fc.property(
      fc.oneof(joinedFrom([...symbols, ...words], 30), joinedFrom([...words, "; "], 12), fc.string()),
      (text) => {
        for (const { calls, unseen } of [read(text), readPowerShell(text, surroundings())]) {
          for (const { why } of unseen) assert.doesNotMatch(why, /reading it failed/);
          calls.forEach(writesOf);
        }
      },
    ),
    { ...SEED, numRuns: 5000 },
  );
});

Deno.test("quoting or wrapping a command never changes what is found", async () => {
  const quotings = [
    quote,
    (word) => `"${word.replace(/["$`\\]/g, "\\$&")}"`,
    (word) => word.replace(/./g, "\\$&"),
    (word) => [...word].map(quote).join('""'),
    (word) => `$'${word.replace(/./g, (char) => `\\x${char.charCodeAt(0).toString(16)}`)}'`,
  ];
  const wrappings = [
    (code) => `bash -c ${quote(code)}`,
    (code) => `sudo -u root env A=b timeout 5 sh -c ${quote(code)}`,
    (code) => `eval ${quote(code)}`,
    (code) => `( ${code}\n)`,
    (code) => `if true; then ${code}\nfi`,
    (code) => `: "$( ${code}\n)"`,
    (code) => `f${code.length}() { ${code}\n}; f${code.length}`,
    (code) => `ssh host ${quote(code)}`,
    (code) => `printf %s ${quote(code)} | sh`,
    (code) => `C=${quote(code)}; eval "$C"`,
  ];
  const word = fc.tuple(joinedFrom([..."ab -;|&$*'\"\\#~{},"], 5), fc.constantFrom(...quotings));
  await fc.assert(
    fc.property(
      fc.constantFrom(...quotings),
      fc.array(word, { maxLength: 3 }),
      fc.array(fc.constantFrom(...wrappings), { maxLength: 4 }),
      (quoted, args, wraps) => {
        const plain = [quoted("rm"), ...args.map(([text, quoting]) => quoting(text))].join(" ");
        const { calls, unseen } = read(wraps.reduce((code, wrap) => wrap(code), plain));
        const found = calls.filter(({ program }) => !/^(bash|sh|eval|true|:|ssh|printf)$/.test(program));
        assert.deepEqual([found.map(shown), unseen], [[["rm", ...args.map(([text]) => text)].join(" ")], []]);
      },
    ),
    SEED,
  );
});

Deno.test({ name: "words expand as they do in bash", ignore: Deno.build.os === "windows" }, async () => {
  const setup = "A='x y'; E=; P=src/lib/a.test.ts; L=(one 'two three'); set -- p 'q r';";
  const pieces =
    ('a / . - \'b\tc\' "" \\$ $\'\\x41\' $A "$A" $E "$E" ${E:-d} "${A:+z}" ${E-d} ${P%.*} ${P%%.*} ${P#*/} ' +
      '${P##*/} ${P/a/b} ${P//./_} ${#P} "${L[@]}" ${L[1]} "${L[*]}" ${#L[@]} "$@" $* ${2} $# {a,b} {,c{d,e}} {1..3} ' +
      '{08..10} {c..a} {a} {} {"x,y",${E}z} $(echo) "$(pwd)" ${HOME}').split(" ")
      .concat("$(echo a  b)", '"$(printf "%s\\n" a b)"', "`basename ${P}`", "$(dirname ${P})", " ", " ~/", " ~ ");
  const words = (await fc.sample(joinedFrom(pieces, 4), SEED))
    // Braces join text before variables are read, which makes new names: `$A{a,b}` is `$Aa $Ab`.
    .filter((word) => !/\$[AE][\w{]/.test(word));
  const commands = words.map((word) => `printf '[%s]' start ${word}`);
  const bash = new Deno.Command("bash", {
    args: ["-c", `${setup}${commands.join("; printf '\\0'\n")}`],
    cwd: "/",
    clearEnv: true,
    env: { HOME: "/home/me", PATH: "/usr/bin:/bin" },
  });
  const printed = new TextDecoder().decode((await bash.output()).stdout).split("\0");
  assert.equal(printed.length, commands.length);
  commands.forEach((command, at) =>
    assert.equal(read(`cd /; ${setup}${command}`).calls.at(-1)!.output, printed[at], command)
  );
});
