// Runs the AMD chunks that lie in this binary's file: chunk n from BOUNDS[n] to BOUNDS[n + 1].

// On Linux this stays the running file, even once an upgrade has replaced it.
const binary = Deno.openSync(Deno.build.os === "linux" ? "/proc/self/exe" : Deno.execPath());
const decoder = new TextDecoder();
const modules = new Map();

function sourceOf(n) {
  const bytes = new Uint8Array(BOUNDS[n + 1] - BOUNDS[n]);
  binary.seekSync(BOUNDS[n], Deno.SeekMode.Start);
  binary.readSync(bytes);
  return decoder.decode(bytes);
}

async function evaluate(n) {
  const [factory, names = []] = new Function("define", `return ${sourceOf(n)}`)((...args) => args.reverse());
  const exports = {};
  const require = ([name], resolve, reject) => load(name).then(resolve, reject);
  const given = { exports, require };
  factory(...await Promise.all(names.map((name) => given[name] ?? load(name))));
  return exports;
}

function load(name) {
  if (!modules.has(name)) modules.set(name, name.startsWith("node:") ? import(name) : evaluate(Number(name.slice(2))));
  return modules.get(name);
}

load("./0");
