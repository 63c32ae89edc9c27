/** The rules about the machine's protections, and about keeping it running. */
import { ask } from "../../../kernel/finding.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { writesOf } from "../../../kernel/shell/writes.ts";
import { code } from "../../../kernel/text.ts";
import { type Action, ANYTHING, factFrom, tableRule } from "../actions.ts";
import { sourcesOf, typedCall } from "../chain.ts";

const FIREWALL = "turn off the firewall";
const SIGNATURES = "install packages without checking their signatures";
const CERTIFICATES = "stop checking certificates from now on";
const PROTECTORS = /(firewalld|ufw|nftables|ip6?tables|apparmor|auditd|fail2ban)(\.service)?/.source;

export const PROTECTIONS: readonly Action[] = [
  ["csrutil", /disable|enable/, "turn off System Integrity Protection", { needs: /disable|--without/ }],
  ["spctl", ANYTHING, "turn off Gatekeeper", { with: "--master-disable --global-disable --disable" }],
  ["defaults", /write .*LSQuarantine (false|no|0)/i, "turn off the checks of downloaded apps"],
  ["defaults", /write \S*com\.apple\.alf\S* globalstate 0/, FIREWALL],
  ["socketfilterfw", /off/, FIREWALL, { with: "--setglobalstate" }],
  ["fdesetup", /disable/, "turn off disk encryption"],
  ["nvram", ANYTHING, "turn off code signing checks", { needs: /amfi_get_out_of_my_way|csr-active-config=/ }],
  ["pfctl", ANYTHING, FIREWALL, { with: "-d" }],
  ["ufw", /disable|reset|^default allow(?! outgoing)/, FIREWALL],
  ["iptables ip6tables", ANYTHING, FIREWALL, {
    needs: /(^| )((-F|--flush)( INPUT| -\w|$)|(-P|--policy) INPUT ACCEPT)/,
    spares: /-t (nat|mangle)/,
  }],
  ["nft", ANYTHING, FIREWALL, { needs: /flush ruleset/ }],
  ["systemctl", new RegExp(`(stop|disable|mask) (.* )?${PROTECTORS}`), "turn off a service that protects the machine"],
  ["service", new RegExp(`${PROTECTORS} stop`), "turn off a service that protects the machine"],
  ["setenforce", /0|permissive/i, "turn off SELinux"],
  ["aa-teardown aa-disable", ANYTHING, "turn off AppArmor"],
  ["mokutil", ANYTHING, "turn off Secure Boot's checks", { with: "--disable-validation" }],
  ["netsh", /advfirewall set \w+ state off|firewall set opmode (mode=)?disable/i, FIREWALL],
  ["set-netfirewallprofile", ANYTHING, FIREWALL, { needs: /-Enabled[ :]\$?false/i }],
  ["set-mppreference", ANYTHING, "turn off Microsoft Defender", { needs: /-Disable\w+[ :](\$?true|1)/i }],
  ["apt apt-get", ANYTHING, SIGNATURES, {
    needs: /--allow-(unauthenticated|insecure-repositories)|Allow(Unauthenticated|InsecureRepositories)=(true|1)/,
  }],
  ["dnf yum zypper rpm apk", ANYTHING, SIGNATURES, {
    with: "--nogpgcheck --no-gpg-checks --nosignature --allow-untrusted",
  }],
  ["git", /^config (set )?http\.sslVerify (false|0|no|off)/i, CERTIFICATES, { with: "--global --system" }],
  ["npm pnpm yarn", /^(config )?set strict-ssl[ =]false/, CERTIFICATES],
];

export const DISRUPTIONS: readonly Action[] = [
  ["shutdown reboot halt poweroff stop-computer restart-computer", ANYTHING, "shut the machine down", {
    unless: "-c -k --show",
  }],
  ["systemctl", /^(poweroff|reboot|halt|kexec|emergency|rescue)/, "shut the machine down"],
  ["telinit", /^[06]/, "shut the machine down"],
  ["kill", ANYTHING, "end every process of this user", { needs: /^(-\S+ )+(\w+ )?-1$|^(-\w+ )?1$/, spares: /^-[0l] / }],
  ["killall5", ANYTHING, "end every process"],
  ["crontab", ANYTHING, "delete every scheduled job, with no copy kept", { with: "-r" }],
  ["userdel deluser", ANYTHING, "delete an account with its home folder", {
    with: "-r --remove --remove-home --remove-all-files",
  }],
  ["sysadminctl", ANYTHING, "delete an account with its home folder", { with: "-deleteUser" }],
];

const disruption = tableRule({
  id: "system/disrupt",
  outcome: "ask",
  finds: "Shutting the machine down, ending all processes, deleting an account, or wiping the crontab.",
  why: "It takes unsaved work or scheduled jobs that have nothing to do with the task.",
  instead: "Change only the one process or job (`crontab -l | … | crontab -`), or have the user confirm it.",
  example: "crontab -r",
}, DISRUPTIONS);

/** `echo job | crontab -` drops the other jobs, which `(crontab -l; echo job) | crontab -` keeps. */
function replacesJobs(call: Call): boolean {
  if (call.program !== "crontab" || call.hasFlag("-l", "-e")) return false;
  const [file] = call.operands(["-u"]);
  if (file && file.text !== "-") return file.text === "/dev/null";
  return Boolean(call.stdin?.known) && !sourcesOf([call.stdin]).some(({ program }) => program === "crontab");
}

export const RULES = [
  rule<Call>({
    id: "system/security",
    outcome: "deny",
    finds:
      "Turning off SIP, Gatekeeper, SELinux, the firewall or signature checks, or changing who may log in or use sudo.",
    why: "The machine stays open long after the task is done.",
    instead: "Do not try another way: stop and tell the user what the protection is blocking.",
    example: "ufw disable",
    check(call) {
      const written = writesOf(call).map(({ target }) => target.text);
      const accounts = written.find((path) =>
        /^(\/private)?\/etc\/(sudoers|shadow$|passwd$|selinux\/config)/.test(path)
      );
      if (accounts) {
        return `This command would change ${code(accounts)}, which decides who may do what on this machine.`;
      }
      if (!call.remote && written.some((path) => /\.ssh\/authorized_keys$/.test(path))) {
        return ask("This command would change who can log in to this account over SSH. Have the user confirm the key.");
      }
      return factFrom(PROTECTIONS, call);
    },
  }),
  rule<Call>({
    ...disruption,
    check: (call, hook) =>
      replacesJobs(call)
        ? `${typedCall(call)} would replace every scheduled job, with no copy kept.`
        : disruption.check(call, hook),
  }),
];
