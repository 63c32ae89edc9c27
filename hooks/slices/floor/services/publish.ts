/** The rule about packages, releases and repositories. */
import { type Action, ANYTHING, LOOPBACK, tableRule } from "../actions.ts";
import { PUBLISH } from "../data_rules.ts";

const PACKAGE = "publish a package";
const WITHDRAW = "withdraw a package that others may depend on";
const RELEASE = "publish a release";
const REAL = { spares: new RegExp(`${LOOPBACK.source}|test\\.?pypi`) };

export const ACTIONS: readonly Action[] = [
  ["npm pnpm yarn bun", /^(workspaces? \S+ (\S+ )?|recursive )?(npm )?publish/, PACKAGE, REAL],
  ["npm pnpm yarn", /^(unpublish|deprecate|owner (rm|remove)|dist-tags? (rm|remove))/, WITHDRAW, REAL],
  ["deno jsr lerna changeset vsce ovsx poetry uv flit hatch pdm rye maturin wally", /^publish/, PACKAGE, REAL],
  ["pnpm yarn nx", /^(changeset|release) publish/, PACKAGE],
  ["vsce", /^unpublish/, WITHDRAW],
  ["cargo", /^(\+\S+ )?(workspaces )?publish/, PACKAGE, { unless: "-n" }],
  ["cargo", /^release/, PACKAGE, { with: "-x --execute" }],
  ["cargo gem", /^yank/, WITHDRAW, { unless: "--undo" }],
  ["twine maturin setup.py cabal stack luarocks conan anaconda", /upload/, PACKAGE, REAL],
  ["gem nuget choco helm", /^push/, PACKAGE, REAL],
  ["rake", /^release/, PACKAGE],
  ["dotnet", /^nuget push/, PACKAGE, REAL],
  ["dotnet nuget", /^(nuget )?delete/, WITHDRAW, REAL],
  ["mvn mvnw", /deploy(:deploy(-file)?)?|release:perform/, PACKAGE, { spares: /-DdryRun/ }],
  ["gradle gradlew sbt", /(\S*:)?(publish(?!\w*Local)(To\w+|All\w+|Plugins?|Signed|\w+Repository)?)/, PACKAGE, {
    unless: "-m",
  }],
  ["pod", /^trunk push/, PACKAGE],
  ["pod", /^trunk (delete|deprecate)/, WITHDRAW],
  ["dart flutter", /^pub publish/, PACKAGE, { unless: "-n" }],
  ["mix", /^hex\.(publish|retire)/, PACKAGE],
  ["semantic-release release-it np", ANYTHING, RELEASE, {
    unless: "-d -v --version --preview --no-publish --release-version --changelog",
  }],
  ["goreleaser", /^release|^$/, RELEASE, {
    unless: "--snapshot --skip-publish -v --version",
    spares: /--skip[= ]\S*publish/,
  }],
  // An image tagged with a commit or a branch is a build, and no release.
  [
    "docker podman",
    /^(image )?push [^\s:]+(:\d+\/[^\s:]+)?(:(latest|stable|v?\d+\.\d+(\.\d+)?))?$/,
    "publish an image",
    REAL,
  ],
  ["docker", /^(buildx )?build/, "publish an image", {
    ...REAL,
    with: "--push",
    needs: /(-t|--tag)[ =]\S+:(latest|stable|v?\d+\.\d+(\.\d+)?)( |$)/,
  }],
  ["crane skopeo oras", /^(manifest )?delete/, "delete a published image", REAL],
  ["gh glab", /^release create/, RELEASE, { unless: "-d --draft" }],
  ["gh", /^release edit/, RELEASE, { needs: /--draft=false/ }],
  ["gh", /^release upload/, "replace a release's files", { with: "--clobber" }],
  ["gh glab", /^release delete(-asset)?/, "delete a release or its files"],
  ["gh glab hub tea", /^(repos?|project) delete|^delete/, "delete a repository or project, with its issues"],
  ["gh glab", /^repo (archive|transfer)/, "close a repository to those who use it"],
  ["gh", /^repo edit/, "change who can see a repository", { with: "--visibility" }],
  ["gh", /^repo create/, "publish this repository's code", { with: "--public", needs: /--push/ }],
];

export const RULES = [tableRule(PUBLISH, ACTIONS)];
