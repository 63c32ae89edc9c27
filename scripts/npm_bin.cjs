#!/usr/bin/env node
// The npm package's program: it runs the bundle on the Deno that npm installed beside it.
// It is an optional dependency only because `deno task` would run an ordinary one in place of itself.
const bundle = require("node:path").join(__dirname, "..", "dist", "npm", "mod.js");
process.argv.splice(2, 0, "run", "--quiet", "--allow-all", "--no-config", bundle);
process.env.DENO_NO_UPDATE_CHECK = "1";
require("deno/bin.cjs");
