import assert from "node:assert/strict";
import { read } from "./testing.ts";
import { writesOf } from "./writes.ts";

const writes = (command) => read(command).calls.flatMap(writesOf);

Deno.test("names each path that a call changes, and how", () => {
  const table = {
    "a > x 2>> y < z 2>&1 &> /dev/null": "replace x, append y",
    "> x": "replace x",
    "git -C lib diff > x": "replace x",
    "tee -a x y": "append x, append y",
    "sed -i.bak -e s/a/b/ x": "edit x",
    "sed -i '' s/a/b/ x": "edit x",
    "sed -Ei s/a/b/ x": "edit x",
    "sed -n 1p x": "",
    "perl -pi -e s/a/b/ x": "edit x",
    "perl -Mstrict -ne print x": "",
    "truncate -s 0 x": "replace x",
    "dd if=a of=x": "replace x",
    "cp -n a x": "",
    "cp -t x a": "replace x",
    "install -m 644 a x": "replace x",
    "mv a x": "replace x, move a",
    "git mv a x": "replace x, move a",
    "git rm --cached x": "",
    "git -C lib rm x": "delete lib/x",
    "ln -s a x": "",
    "ln -sfn a x": "replace x",
    "rsync -a --exclude b a/ x": "replace x",
    "rsync -an a x; rsync a host:x": "",
    "curl -sSLo x url": "replace x",
    "sort -o x x": "edit x",
    "rm -rf -- x -y": "delete x, delete -y",
    "rm --help x": "",
  };
  for (const [command, expected] of Object.entries(table)) {
    const found = writes(command).map(({ kind, path }) => `${kind} ${path!.replace("/home/me/app/", "")}`);
    assert.equal(found.join(", "), expected, command);
  }
});

Deno.test("gives the new text only when all of it is known", () => {
  const texts = (command) => writes(command).map(({ text }) => text);
  assert.deepEqual(texts("echo a > x; cat > x <<E\nb\nE\nprintf c | tee x; : > x"), ["a\n", "b\n", "c", ""]);
  assert.deepEqual(texts("echo $A > x; date > x; { echo a; echo b; } > x"), [null, null, null, null]);
});

Deno.test("a copy says where it lands if its target is a folder", () => {
  const names = writes("cp src/a.ts x; cp -r src/. x; rsync -a src/ x").map(({ nameInFolder }) => nameInFolder);
  assert.deepEqual(names, ["a.ts", null, null]);
});
