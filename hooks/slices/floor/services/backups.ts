/** The rule about backup tools and snapshots. */
import { type Action, ANYTHING, tableRule } from "../actions.ts";
import { DELETE_BACKUPS } from "../data_rules.ts";

const BACKUPS = "delete backups";
const VOLUME = "delete a snapshot or a volume, with its data";
const DRY = { unless: "-n" };

export const ACTIONS: readonly Action[] = [
  ["restic rustic resticprofile autorestic", /forget|prune|key remove/, BACKUPS, DRY],
  ["borg borgmatic", /delete|prune|r(epo-)?delete/, BACKUPS, DRY],
  ["kopia", /snap(shot)? (delete|expire)/, BACKUPS],
  ["duplicity", /remove-(older-than|all-\S+)/, BACKUPS, { with: "--force" }],
  ["duplicacy", /^prune/, BACKUPS, { unless: "-d" }],
  ["tarsnap", ANYTHING, BACKUPS, { with: "-d --nuke" }],
  ["rdiff-backup", ANYTHING, BACKUPS, { needs: /--remove-older-than|remove increments/ }],
  ["tmutil", /^(delete\w*|thinlocalsnapshots|removedestination)/, BACKUPS],
  ["tmutil", /^disable/, "turn backups off"],
  ["timeshift", ANYTHING, BACKUPS, { with: "--delete --delete-all" }],
  ["snapper", /delete|remove|rm/, BACKUPS],
  ["vssadmin wbadmin", /^delete/i, BACKUPS],
  ["velero", /backups? delete|delete backups?/, BACKUPS],
  ["pgbackrest", /expire|stanza-delete/, BACKUPS],
  ["wal-g", /^delete/, BACKUPS, { with: "--confirm" }],
  ["barman", /^delete/, BACKUPS],
  ["nodetool", /clearsnapshot/, BACKUPS],
  ["zfs", /^destroy/, VOLUME, DRY],
  ["zfs", /^rollback/, "discard all that was written since the snapshot"],
  ["btrfs", /^su(b|bvol|bvolume)? del(ete)?/, VOLUME],
  ["lvremove", ANYTHING, VOLUME, { unless: "-t --test" }],
  ["virsh", /snapshot-delete/, VOLUME],
];

export const RULES = [tableRule(DELETE_BACKUPS, ACTIONS)];
