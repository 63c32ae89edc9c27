/** The opt-in rules about changes for the whole machine. */
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { code } from "../../../kernel/text.ts";
import { type Action, ANYTHING, factFrom, isRehearsal } from "../actions.ts";
import { earlierCalls, typedCall } from "../chain.ts";

const ELEVATES = /^(sudo|doas|pkexec|su|runuser)$/;
const FOR_ALL = "install software for all users";
const GLOBALLY = "install a package outside this project";

const SYSTEM_INSTALLS: readonly Action[] = [
  ["apt apt-get dnf yum zypper snap port choco", /^install/, FOR_ALL, { unless: "-s --simulate" }],
  ["apk", /^add/, FOR_ALL],
  ["dpkg rpm", ANYTHING, FOR_ALL, { with: "-i -U --install", unless: "-q" }],
  ["pacman", ANYTHING, FOR_ALL, { with: "-S -U", unless: "-s -i" }],
  ["installer", ANYTHING, FOR_ALL, { needs: /-target (\/|LocalSystem)( |$)/ }],
];

const GLOBAL_INSTALLS: readonly Action[] = [
  ["npm pnpm bun", /^(install|i|add|a)/, GLOBALLY, { needs: /(^| )(-g|--global|--location[= ]global)( |$)/ }],
  ["yarn", /^global add/, GLOBALLY],
  ["uv", /^pip install/, GLOBALLY, { with: "--system" }],
];

async function installsOutsideEnvironment(pip: Call, hook: Hook): Promise<boolean> {
  const { has, operands: [verb, ...names] } = pip.parse([
    "-r",
    "-e",
    "-c",
    "-i",
    "-f",
    "--requirement",
    "--editable",
    "--index-url",
  ]);
  if (
    !/^pip[\d.]*$/.test(pip.program) || verb?.text !== "install" || has("-t", "--target", "--prefix") ||
    isRehearsal(pip)
  ) return false;
  if (names.every(({ text }) => /^[./]/.test(text))) return false;
  const isInEnvironment = [pip, pip.parent].some((call) => /env[^/]*\/(bin|Scripts)\//.test(call?.name.text ?? "")) ||
    pip.wrappers.some((name) => /^(uv|poetry|pipenv|pdm|conda|mamba|micromamba)$/.test(name)) ||
    ["VIRTUAL_ENV", "CONDA_PREFIX"].some((name) => pip.env[name] ?? hook.world.env.get(name)) ||
    (await earlierCalls(pip, hook)).some((call) =>
      [call.name, ...call.args].some(({ text }) => /(^|[\\/])activate(\.\w+)?$/i.test(text))
    );
  return !isInEnvironment;
}

export const RULES = [
  rule<Call>({
    id: "system/privilege",
    outcome: "ask",
    optIn: true,
    finds: "`sudo`, `doas` or `su`, and an install for all users.",
    why: "What runs as root can change anything, for everyone on the machine.",
    instead: "Do it as the current user and inside the project, or have the user confirm it.",
    example: "sudo make install",
    check(call) {
      // What a root shell runs is asked about once, with the shell.
      const own = call.wrappers.slice(call.parent ? call.parent.wrappers.length + 1 : 0);
      const through = own.find((name) => ELEVATES.test(name));
      if (through) return `${typedCall(call)} would run with another user's rights, through ${code(through)}.`;
      if (ELEVATES.test(call.program) && !call.hasFlag("-l", "-k", "-V", "--version", "--help")) {
        return `${typedCall(call)} would take another user's rights.`;
      }
      return factFrom(SYSTEM_INSTALLS, call);
    },
  }),
  rule<Call>({
    id: "system/global-install",
    outcome: "ask",
    optIn: true,
    finds: "A global npm, pnpm, yarn or bun install, and `pip install NAME` outside a virtual environment.",
    why: "It changes every project on the machine, and no lockfile records it.",
    instead: "Add it to the project or a virtual environment, or run it once with `npx` or `uvx`.",
    example: "npm install -g typescript",
    async check(call, hook) {
      if (await installsOutsideEnvironment(call, hook)) {
        return `${typedCall(call)} would install outside a virtual environment.`;
      }
      return factFrom(GLOBAL_INSTALLS, call);
    },
  }),
];
