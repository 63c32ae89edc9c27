/** The rule about disks. */
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { writesOf } from "../../../kernel/shell/writes.ts";
import { code } from "../../../kernel/text.ts";
import { type Action, ANYTHING, factFrom, isRehearsal } from "../actions.ts";
import { DISK_DEVICE } from "../categories.ts";
import { typedCall } from "../chain.ts";

/** A disk, or a value that may be one. An image file or a loop device is neither. */
const ON_DISK = { needs: /(^| )(\/dev\/(?!loop|null|zero|ram|zram|shm|nbd)|\$)/ };
const [ERASE, PARTITION] = ["erase a disk", "change a disk's partitions"];

export const ACTIONS: readonly Action[] = [
  ["wipefs", ANYTHING, ERASE, { ...ON_DISK, with: "-a -o --all --offset", unless: "-n --no-act" }],
  ["blkdiscard pvcreate pvremove", ANYTHING, ERASE, { ...ON_DISK, unless: "-t --test" }],
  ["vgremove", ANYTHING, "erase a volume group", { unless: "-t --test" }],
  ["badblocks", ANYTHING, ERASE, { ...ON_DISK, with: "-w" }],
  ["fdisk gdisk cfdisk sfdisk", ANYTHING, PARTITION, {
    ...ON_DISK,
    unless: "-l -d -s -J -n -V --list --dump --json --no-act --verify",
  }],
  ["sgdisk", ANYTHING, PARTITION, {
    ...ON_DISK,
    with: "-Z -z -o -d -n -g --zap --zap-all --clear --delete --new",
    unless: "-P",
  }],
  ["parted", /mklabel|mktable|mkpart|rm|resizepart/, PARTITION, ON_DISK],
  [
    "diskutil",
    /erase\w+|(zero|random|partition)Disk|secureErase|reformat|(split|merge)Partitions?|delete(Container|Volume\w*)/i,
    ERASE,
  ],
  ["asr", /restore/, ERASE, { with: "--erase" }],
  ["cryptsetup", /luksFormat|luksErase|erase/, ERASE, ON_DISK],
  ["nvme", /format|sanitize|delete-ns/, ERASE],
  ["hdparm", ANYTHING, ERASE, { needs: /--security-erase|--trim-sector/ }],
  ["mdadm", ANYTHING, ERASE, { ...ON_DISK, with: "-C --create --zero-superblock" }],
  ["zpool", /^(destroy|labelclear)/, "erase a storage pool"],
  ["zpool", /^create/, ERASE, { ...ON_DISK, unless: "-n" }],
  ["format format.com", /^[a-z]:/i, ERASE],
  ["format-volume clear-disk remove-partition", ANYTHING, ERASE],
];

export const RULES = [
  rule<Call>({
    id: "system/disk",
    outcome: "deny",
    finds: "Erasing, formatting or partitioning a disk, or writing straight to its device.",
    why: "Every file on it goes at once, and one wrong letter picks the wrong disk.",
    instead: "Do not try another way: stop and tell the user, who can check the device and run it.",
    example: "dd if=image.iso of=/dev/sda",
    check(call) {
      const device = writesOf(call).map(({ target }) => target.text).find((path) => DISK_DEVICE.test(path));
      if (device && !/^(rm|ln)$/.test(call.program)) return `This command would write over the disk ${code(device)}.`;
      const formats = /^(mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs)/.test(call.program) && !isRehearsal(call) &&
          ON_DISK.needs.test(call.args.at(-1)?.text ?? "") ||
        /^mkfs/.test(call.program) && call.args.some(({ text }) => DISK_DEVICE.test(text));
      const isDry = /^mk(e2fs|fs\.ext\d)$/.test(call.program) && call.hasFlag("-n");
      return formats && !isDry ? `${typedCall(call)} would format a disk.` : factFrom(ACTIONS, call);
    },
  }),
];
