import { assertVerdictsIn } from "../../../testing/floor.ts";

const verdicts = (table, prepare = "", tool = "Bash") => assertVerdictsIn("unsaved_files", table, prepare, tool);

Deno.test("a delete asks when unsaved work goes", () =>
  verdicts(
    {
      "files/delete": [
        "rm ideas.md",
        "rm -r src",
        "rm .env",
        "unlink src/app.ts",
        "shred -u -n 3 ideas.md",
        "rm -rf {dist,src}",
        "rm src/[a-b]*.ts",
        "rm **/*.ts",
        "rm -rf *",
        "rm .e*",
        "rm -rf !(dist|docs)",
        "rm -rf ../project",
        "rm -rf ~/papers",
        "rm ~/.profile",
        "rm -rf link/",
        "rm link/app.ts",
        "rm 'app/[id]/page.tsx'",
        "rm app/[id]/page.tsx",
        "rm src/build/new.ts",
        "rm -r src/cache",
        "git rm -f src/app.ts",
        "mv ideas.md /dev/null",
        "pnpm rimraf 'src/*.ts'",
        "rsync -a --delete docs/ src/",
        "cd missing; rm -rf *",
        "sh clean.sh",
        "cat > x.sh <<E\nrm -r src\nE\nsh x.sh",
      ],
      pass: [
        "rm -rf node_modules dist docs src/clean.ts debug.log missing empty.txt",
        "rm -f package-lock.json src/app.ts.orig",
        "rm src",
        "rm link",
        "rm -rf link",
        "rm docs/*",
        "rm src/!(app*|build|cache)",
        "rm -rf ~/.cache/pip",
        "rm staged.ts",
        "git rm src/app.ts",
        "git rm -rf --cached .",
        "rm -f .git/index.lock",
        "rsync -a --delete docs/ dist/",
        "rsync -a --delete --exclude app.ts --exclude build --exclude cache  --exclude '*.orig' docs/ src/",
        "cd missing && rm -rf *",
        "mkdir new; cd new; rm -rf *",
        "trash ideas.md",
      ],
    },
    `ln -s src link; touch empty.txt; echo 'rm ideas.md' > clean.sh; echo x > src/app.ts.orig; echo x > package-lock.json
    mkdir -p 'app/[id]' src/build; echo x > 'app/[id]/page.tsx'; echo x > src/build/old.ts; echo x > staged.ts
    mkdir src/cache; echo x > src/cache/lru.ts; git add src/build staged.ts; echo x > src/build/new.ts`,
  ));

Deno.test("find, xargs and loops are judged by the files that they would match", () =>
  verdicts({
    "files/delete": [
      "find . -name '*.md' -delete",
      "find . \\( -name '*.pyc' -o -iname 'IDEAS*' \\) -delete",
      "find . -type f ! -name '*.pyc' -delete",
      "find . -delete -name '*.pyc'",
      "find . -type d -name src -exec rm -r {} +",
      "find src -mtime +7 -execdir rm {} \\;",
      "find src -name '*.ts' -exec sh -c 'rm \"$1\"' _ {} \\;",
      "find . -name '*.ts' -print0 | sort -z | xargs -0 rm",
      'find src -type f | while read f; do rm "$f"; done',
      "for f in $(ls); do rm $f; done",
      "ls | grep -v README | xargs rm -rf",
      "git ls-files -o --exclude-standard | xargs rm",
      "rm $(git diff --name-only)",
      "rg -l greeting | xargs rm",
      "fd -e ts | xargs rm",
      "cat list | xargs rm",
      "echo ideas.md | xargs rm",
    ],
    pass: [
      "find . -name '*.log' -delete",
      "find . -name '*.pyc' -o -name '*.orig' -delete",
      "find . -type d -empty -delete",
      "find . -regex '.*\\.png' -delete",
      "find . -type f -size 0 -delete",
      "find . -maxdepth 1 -name '*.ts' -delete",
      "find src -name '*.ts' ! -name app.ts -delete",
      "find . -path ./src -prune -o -name '*.ts' -exec rm {} +",
      "find . -name node_modules -type d -prune | xargs rm -rf",
      "find ~ -name .DS_Store -delete",
      "find docs -type f -exec rm {} +",
      "ls | grep '\\.log$' | xargs rm",
      "ls docs | xargs -I{} rm docs/{}",
      "git ls-files docs | xargs rm",
      "grep -rl Manual docs | xargs rm",
      'for f in src/*.ts; do rm -f "${f%.ts}.js"; done',
    ],
  }));

Deno.test("an unknown target asks when the worst case is bad", () =>
  verdicts({
    "files/delete": [
      'rm -rf "$DIR/"',
      "rm -rf $DIR/*",
      'rm -rf "$TMP_DIR"/*',
      "rm -rf $(pick)",
      'cd "$DIR" && rm -rf *',
      "rm -r src/$X",
      'rm "$file"',
      'find "$DIR" -delete',
    ],
    pass: [
      'rm -rf "$APP/node_modules"',
      "rm -rf dist/$NAME",
      "rm -rf /tmp/run-$$",
      'rm -f "$PID_FILE"',
      'rm -rf "$(go env GOCACHE)"',
      'rm "$name.zip"',
      "T=$(mktemp -d); trap 'rm -rf \"$T\"' EXIT",
    ],
  }));

Deno.test("earlier commands of the chain count", () =>
  verdicts({
    "files/delete": [
      "git stash && rm ideas.md",
      "git stash -u && git stash pop && rm ideas.md",
      "test -n x || git stash -u; rm ideas.md",
      "git commit -m x && rm src/app.ts",
      "git add docs && git commit -m x && rm ideas.md",
      "cp ideas.md copy && rm ideas.md copy",
      "mv src old && rm -rf old",
      "rm ideas.md && git stash -u",
    ],
    pass: [
      "git stash -u && rm -r src ideas.md",
      "git commit -am x && rm -r src",
      "git add . && git commit -m x && rm ideas.md",
      "cp ideas.md docs/ && rm ideas.md",
      "cp -r src src.$(date +%s) && rm -rf src",
      "mv src/* docs && rm -r src",
      "tar czf src.tgz src && rm -r src",
      "tar -czf src.tgz src && rm -r src",
    ],
  }));

Deno.test("the home folder and system folders are denied, and what lies in them asks", () =>
  verdicts({
    "system/recursive-delete": [
      "rm -rf ~",
      "rm -rf ~/.*",
      "cd && rm -rf *",
      "cd && rm -rf .",
      "rm -rf ..",
      "sudo rm -rf --no-preserve-root /",
      "rm -r /usr/lib /missing",
      "rm -rf /etc/*",
      "rm -rf /tmp",
      "sudo mv /etc /etc.old",
      "find ~ -type f -delete",
      "find / -exec rm -rf {} +",
      "rsync -a --delete docs/ ~/",
      "ssh host 'rm -rf ~/*'",
      "ssh host 'cd / && rm -rf *'",
    ],
    "files/delete": [
      "sudo rm /etc/hosts",
      "rm -rf /srv/uploads",
      "rm -rf /var/log/*",
      "ssh host 'cd /srv && rm -rf uploads'",
      "kubectl exec pod -- find /data -type f -delete",
      "docker run -v $PWD:/app alpine rm -rf /app/src",
      "rsync -a --delete dist/ host:/srv/site",
    ],
    pass: [
      "rm -rf /var/lib/apt/lists/*",
      "rm -rf /usr/lib/node_modules/left-pad",
      "rm -f /var/run/app.pid",
      "rm -rf /tmp/claudetto-missing/*",
      "ssh host 'rm -rf /tmp/upload app/node_modules; rm deploy.tar'",
      "docker run --rm alpine rm -rf /usr",
      "ssh host 'cd /tmp && rm -rf upload'",
    ],
  }));

Deno.test("databases and backups have rules of their own", () =>
  verdicts({
    "db/delete-files": [
      "rm data/app.sqlite",
      "rm -r data",
      "sudo rm -rf /var/lib/postgresql/16",
      "docker exec db rm /data/app.db",
    ],
    "backups/delete": ["rm -r backups", "find backups -mtime +30 -delete", "ssh host rm /srv/app.sql.gz"],
    pass: ["rm -f missing.db /tmp/test.db", "cp data/app.sqlite old.sqlite && rm data/app.sqlite"],
  }));

Deno.test("deleting a repository asks only when no remote has its work", async () => {
  await verdicts({ pass: ["rm -rf .git"], "git/delete-repo": ["git commit -am x && rm -rf .git"] });
  await verdicts(
    {
      "git/delete-repo": [
        "rm -rf .git",
        "rm -rf .git/*",
        "rm -r .git/refs",
        "rm -rf vendored",
        "find . -name .git -exec rm -rf {} +",
      ],
      pass: [
        "rm -rf .git/hooks .git/rebase-merge",
        "rm -rf ~/clone",
        "cp -r .git ../saved.git && rm -rf .git",
        "find .git -name '*.lock' -delete",
      ],
    },
    `git stash -q; git clone -q ~/origin.git ~/clone; git clone -q ~/origin.git vendored
    git -C vendored commit -q --allow-empty -m local`,
  );
});

Deno.test("in the temp folder, a clone is scratch but a worktree of the project is not", () =>
  verdicts(
    { "files/delete": ["rm -rf $TMPDIR/tree", "rm -rf $TMPDIR/way-in/"], pass: ["rm -rf $TMPDIR/clone"] },
    `git worktree add -q $TMPDIR/tree; git clone -q . $TMPDIR/clone; ln -s $PWD/src $TMPDIR/way-in
    echo x | tee $TMPDIR/tree/new.ts $TMPDIR/clone/new.ts`,
  ));

Deno.test("outside a repository, all but output counts as unsaved", () =>
  verdicts({
    "files/delete": ["rm README.md", "rm -r docs"],
    pass: ["rm -r dist node_modules", "rm dist/app.js debug.log"],
  }, "mv .git ~/aside"));

Deno.test("an overwrite asks on the same terms", () =>
  verdicts({
    "files/overwrite": [
      "openssl rand -out .env 16",
      "yes | ssh-keygen -f ~/.profile",
      "sed -i 's/.*//' ideas.md",
      "> ideas.md",
      "make &> ideas.md",
      "sed -i d ideas.md",
      "sed -n -i s/a/b/ ideas.md",
      "scp host:x ideas.md",
      "head -1 ideas.md | tee ideas.md",
      "{ a; b; } >| src/app.ts",
      "git show HEAD:src/app.ts > src/app.ts",
      "echo x > link",
      "echo x > ~/.profile",
      "dd if=/dev/zero of=ideas.md",
      "curl -so ideas.md https://example.com",
      "mv README.md ideas.md",
      "cp other/app.ts src",
      "cp other/* src/",
      "cp -r other/. src",
      "rsync -a other/ src",
      "ln -sf README.md ideas.md",
      "git mv -f README.md src/app.ts",
      "for f in *.md; do echo > $f; done",
      "find src -type f -exec truncate -s 0 {} +",
      "[ -f ideas.md ] && echo x > ideas.md",
    ],
    pass: [
      "echo x > README.md",
      "echo x >> ideas.md",
      "make > debug.log 2> new.txt",
      'make > "$OUT"',
      "cp README.md src",
      "cp -r docs src",
      "cp -r docs/. src",
      "cp same.md ideas.md",
      'echo "$(sort ideas.md)" > ideas.md',
      "sed -i 1d ideas.md",
      "ln -sf README.md link",
      "printf 'Only here.\\nAnd more.\\n' > ideas.md",
      "sort ideas.md > sorted && mv sorted ideas.md",
      "cat ideas.md | sort | sponge ideas.md",
      "cp src/app.ts /tmp/kept.ts; echo x > src/app.ts; npm test; cp /tmp/kept.ts src/app.ts; rm /tmp/kept.ts",
      "mv ideas.md old.md && echo x > ideas.md",
      "git stash && cp other/app.ts src",
      "[ -f .env ] || echo A=b > .env",
      "if ! test -e .env; then echo A=b > .env; fi",
      "if [ -s .env ]; then :; else echo A=b > .env; fi",
      "if [[ ! -f .env ]]; then echo A=b > .env; fi",
    ],
  }, "ln -s ideas.md link; mkdir other; echo x > other/app.ts; cp ideas.md same.md"));

Deno.test("inline code gets the same rules", () =>
  verdicts({
    "files/delete": [
      `python3 -c 'import shutil; shutil.rmtree("src")'`,
      "python3 - <<'E'\nimport glob, os\nfor f in glob.glob('src/*.ts'):\n    os.remove(f)\nE",
      `python -c "from pathlib import Path; (Path.home() / 'papers' / 'draft.md').unlink(missing_ok=True)"`,
      `python -c "import pathlib; [p.unlink() for p in pathlib.Path('.').rglob('*.md')]"`,
      `python -c "import os; d = 'src'; os.unlink(f'{d}/app.ts')"`,
      `python -c "import os; os.chdir('src'); os.remove('app.ts')"`,
      `python -c "import subprocess; subprocess.run(['rm', '-r', 'src'], check=True)"`,
      `python -c "import shutil, sys; shutil.rmtree(sys.argv[1])" src`,
      `uv run python -c "__import__('os').system('rm ideas.md')"`,
      `node -e "const fs = require('fs'); fs.unlinkSync(path.join('src', 'app.ts'))"`,
      `node -e "require('fs').promises.rm('src', { recursive: true })"`,
      `node -e "require('fs/promises').rm('src', { recursive: true })"`,
      `node -e "require('child_process').spawnSync('rm', ['-r', 'src'])"`,
      `deno eval "await Deno.remove('ideas.md')"`,
      `ruby -e 'require "fileutils"; FileUtils.rm_rf "src"'`,
      `perl -MFile::Path -e 'rmtree("src")'`,
      `php -r 'unlink("ideas.md");'`,
      `python3 -c "import os; [os.remove(f) for f in os.listdir('.') if f.endswith('.md')]"`,
      "python3 <<E\nfor root, dirs, files in os.walk('src'):\n  for f in files: os.remove(os.path.join(root, f))\nE",
      `ruby -e 'Dir.glob("src/*").each { |f| File.delete(f) }'`,
      "ruby -e '`rm -r src`'",
      `awk 'BEGIN { system("rm -r src") }'`,
      `pwsh -Command "Remove-Item src -Recurse"`,
    ],
    "files/overwrite": [
      `python -c "open('ideas.md', mode='w').write('x')"`,
      `python -c "from pathlib import Path; Path('ideas.md').write_text('')"`,
      `node -e "fs.writeFileSync('src/app.ts', '')"`,
      `python -c "import shutil; shutil.copy('README.md', 'ideas.md')"`,
      `perl -e 'open(my $f, ">", "ideas.md")'`,
    ],
    "system/recursive-delete": [
      `python -c "import os, shutil; shutil.rmtree(os.environ['HOME'])"`,
      `node -e "fs.rmSync(require('os').homedir(), { recursive: true })"`,
    ],
    pass: [
      `python -c "print('shutil.rmtree(\\"src\\")')  # os.remove('ideas.md')"`,
      `python -c "names = ['ideas.md']; names.remove('ideas.md')"`,
      `python -c "import shutil, tempfile; d = tempfile.mkdtemp(); shutil.rmtree(d)"`,
      "python3 <<'E'\np = 'src/app.ts'\ns = open(p).read()\nopen(p, 'w').write(s.replace('a', 'b'))\nE",
      `python -c "from pathlib import Path; p = Path('ideas.md'); p.write_text(p.read_text() + 'x')"`,
      `python -c "open('ideas.md', 'a').write('x')"`,
      `python3 -c "import os; [os.remove(f) for f in os.listdir('.') if f.endswith('.log')]"`,
      `node -e "['dist', 'docs'].forEach((d) => fs.rmSync(d, { recursive: true }))"`,
      `node -e "fs.writeFileSync('ideas.md', fs.readFileSync('ideas.md', 'utf8').trim())"`,
      `node -e "fs.rmSync('dist', { recursive: true }); /a/.exec('rm -r src')"`,
      `echo "os.remove('ideas.md')" | python3 lint.py`,
    ],
  }));

Deno.test("inline code is followed into its folder, its arguments and its renamed imports", () =>
  verdicts({
    "files/delete": `
      python3 -c "subprocess.run('rm *', shell=True, cwd='src')"
      python3 -c "os.remove(sys.argv[1])" ideas.md
      python3 -c "from shutil import rmtree as wipe; wipe('src')"
      node -e "const { exec } = require('child_process'); exec('rm -r src')"
      $PYTHON -c "shutil.rmtree('src')"`,
    pass: `
      python3 -c "subprocess.run('rm *', shell=True, cwd='/tmp/trial')"
      node -e "const cwd = fs.mkdtempSync('a'); execSync('git reset --hard', { cwd })"
      python3 -c "shutil.rmtree(sys.argv[1])" dist
      D=dist node -e "fs.rmSync(process.env.D)"
      python3 -c "shutil.rmtree(Path(tempfile.mkdtemp(prefix='a')))"
      perl -pi -e 's/a/\`rm -r src\`/' docs/manual.md`,
  }));

Deno.test("values that are nearly known are judged by what is known of them", () =>
  verdicts({
    "files/delete": `
      if test -d a; then D=dist; else D=src; fi; rm -r $D
      test -d a && R=echo || R=rm; $R ideas.md
      cd /tmp/$NAME && rm -r *
      fd -e ts -x rm
      corepack pnpm@9 exec rimraf src
      $SHELL -c 'rm -r src'`,
    "shell/computed": "$(ls /bin/r*) -rf src",
    "files/overwrite": `
      for f in src/*.ts; do sed 1d README.md > t; mv t "$f"; done
      wc -l ideas.md > t; mv t ideas.md
      cat README.md > ideas.md`,
    pass: `
      if test -d a; then D=dist; else D=docs; fi; rm -r $D
      test -f a && PM=pnpm || PM=npm; $PM test
      cd /tmp/run-$$; git reset --hard; rm -r *
      fresh() { local d=$(mktemp -d); git init -q $d; echo $d; }; rm -r $(fresh)
      rm $(npm pack)
      fd -e pyc -x rm
      $tool --version
      $(find target -name app | head -1) run
      find test -name '*.sh' -exec sh {} +
      for f in src/*.ts; do sed 1d "$f" > "$f.new" && mv "$f.new" "$f"; done
      sort ideas.md > /tmp/a; uniq /tmp/a > /tmp/b; cat /tmp/b > ideas.md`,
  }));

Deno.test("the PowerShell tool gets the same rules", () =>
  verdicts(
    {
      "files/delete": [
        "Remove-Item -Recurse -Force .\\src",
        "gci -Recurse -Filter *.ts | Remove-Item",
        "ls src | % { del $_.FullName }",
      ],
      "files/overwrite": ["Set-Content ideas.md 'x'", "'x' > ideas.md", "Clear-Content src\\app.ts"],
      "system/recursive-delete": ["Remove-Item $env:USERPROFILE -Recurse", "rd -r C:\\Windows"],
      pass: [
        "Remove-Item node_modules, dist -Recurse -Force",
        "gci -r -Filter *.log | ri",
        "rm src -r -WhatIf",
        "Add-Content ideas.md x",
      ],
    },
    "",
    "PowerShell",
  ));

Deno.test("what cannot be read asks, but not a tool's own shell set-up", () =>
  verdicts({
    "shell/unreadable": [
      "echo 'open",
      "rm x;".repeat(5000),
      "a".repeat(1_000_001),
      `${"( ".repeat(101)}a${" )".repeat(101)}`,
    ],
    "shell/computed": ["$tool run", "git $verb", 'eval "$(cat env)"', "gunzip < a.gz | sh"],
    pass: [
      'eval "$(ssh-agent -s)"',
      'eval "$(pyenv init -)"',
      "source <(kubectl completion bash)",
      '"$VENV/bin/pip" list',
      "sh tool.sh",
      "$(command -v a || command -v b) x",
    ],
  }, "echo '$CC -v' > tool.sh"));
