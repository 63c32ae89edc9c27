import assert from "node:assert/strict";
import * as fc from "fast-check";
import { redact, redactValue } from "./redact.ts";

// Put together here, so that no scanner takes this file for a leak.
const fake = (prefix, length = 36) => prefix + "a1B2c3D4e5".repeat(9).slice(0, length);

const SECRETS = [
  ["API_KEY=hunter22 npm test", "API_KEY=REDACTED npm test"],
  [`export DB_PASSWORD="two words"; ls`, `export DB_PASSWORD="REDACTED"; ls`],
  ["AWS_SECRET_ACCESS_KEY='abc/def' aws s3 ls", "AWS_SECRET_ACCESS_KEY='REDACTED' aws s3 ls"],
  ["deploy --token abc123 --fast", "deploy --token REDACTED --fast"],
  ["deploy --api-key=abc123", "deploy --api-key=REDACTED"],
  [`{"clientSecret": "s3cr3t", "n": 1}`, `{"clientSecret": "REDACTED", "n": 1}`],
  [`curl -d "{\\"password\\":\\"pw\\"}"`, `curl -d "{\\"password\\":\\"REDACTED\\"}"`],
  ["password: swordfish", "password: REDACTED"],
  ["//npm.example.com/:_authToken=abc", "//npm.example.com/:_authToken=REDACTED"],
  [`curl -H "Authorization: Bearer abc.def" x`, `curl -H "Authorization: Bearer REDACTED" x`],
  [`curl -H 'authorization: abcdef' x`, `curl -H 'authorization: REDACTED' x`],
  [`curl -H "X-Api-Key: abc" x`, `curl -H "X-Api-Key: REDACTED" x`],
  ["psql postgres://app:p@ss@db/prod", "psql postgres://app:REDACTED@db/prod"],
  ["curl 'https://x.test/?a=1&access_token=abc&b=2'", "curl 'https://x.test/?a=1&access_token=REDACTED&b=2'"],
  ["curl -u admin:pw x", "curl -u admin:REDACTED x"],
  ["mysql -u root -ppw app", "mysql -u root -pREDACTED app"],
  ["sshpass -p pw ssh box", "sshpass -p REDACTED ssh box"],
  ["my password is hunter2024, log in", "my password is REDACTED log in"],
  ...["sk-ant-", "ghp_", "gho_", "github_pat_", "xoxb-", "xoxp-", "npm_", "glpat-"].map((prefix) => [
    `echo ${fake(prefix)}`,
    "echo REDACTED",
  ]),
  ["id AKIA" + "IOSFODNN7EXAMPLE.", "id REDACTED."],
  [`${fake("eyJ", 20)}.${fake("eyJ", 20)}.${fake("", 20)}`, "REDACTED"],
  [
    "-----BEGIN RSA PRIVATE KEY-----\nabc\ndef\n-----END RSA PRIVATE KEY-----",
    "-----BEGIN RSA PRIVATE KEY-----REDACTED-----END RSA PRIVATE KEY-----",
  ],
];

Deno.test("each kind of secret is masked, and the rest stays", () => {
  for (const [text, masked] of SECRETS) assert.equal(redact(text), masked);
});

Deno.test("text that only speaks of secrets stays as it is", () => {
  for (
    const text of [
      `TOKEN=$GH_TOKEN gh pr list`,
      `curl -H "Authorization: Bearer $TOKEN" https://example.com:8080/a@b`,
      `git commit -m "Fix the password reset token"`,
      "docker run -u 1000:1000 -p 80:80 web",
      "mkdir -p task-runner-for-the-whole-project",
      "if (key === other) keyboard = 1",
      "(claudetto secrets/read)",
    ]
  ) assert.equal(redact(text), text);
});

Deno.test("a value is masked under a field that is named like a secret", () => {
  assert.deepEqual(
    redactValue({ env: { apiKey: "x", GH_TOKEN: "y" }, inputTokens: 5, dedup_key: "abc", list: ["TOKEN=abc"] }),
    { env: { apiKey: "REDACTED", GH_TOKEN: "REDACTED" }, inputTokens: 5, dedup_key: "abc", list: ["TOKEN=REDACTED"] },
  );
});

Deno.test("no text around a token saves it, and masking twice changes nothing more", async () => {
  await fc.assert(
    fc.property(
      fc.string(),
      fc.constantFrom(...SECRETS.map(([text]) => text)),
      fc.string(),
      (before, middle, after) => {
        assert.ok(!redact(`${before} ${fake("ghp_")} ${after}`).includes(fake("")));
        assert.equal(redact(redact(middle)), redact(middle));
      },
    ),
    { seed: 1 },
  );
});
