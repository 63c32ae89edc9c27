/** The rule about objects in buckets. */
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { type Action, factFrom, lineOf, LOOPBACK } from "../actions.ts";
import { DESTROY_CLOUD } from "../data_rules.ts";

const OBJECTS = "delete stored objects";
const BUCKET = "delete a bucket, with all that it holds";
const MIRROR = "delete whatever the destination has and the source lacks";

export const ACTIONS: readonly Action[] = [
  ["aws", /^s3 rm|^s3api delete-objects?/, OBJECTS],
  // Without force, only an empty bucket goes.
  ["aws s3cmd mc mcli", /^(s3 )?rb/, BUCKET, { with: "--force --recursive -r" }],
  ["aws s5cmd", /^(s3 )?sync/, MIRROR, { with: "--delete" }],
  ["s3cmd", /sync/, MIRROR, { with: "--delete-removed", unless: "-n" }],
  ["s3cmd s5cmd", /del|rm/, OBJECTS, { unless: "-n" }],
  ["gsutil", /rm|rb/, OBJECTS],
  ["gsutil", /rsync/, MIRROR, { with: "-d", unless: "-n" }],
  ["gcloud", /storage rm/, OBJECTS],
  ["gcloud", /storage rsync/, MIRROR, { with: "--delete-unmatched-destination-objects" }],
  ["az", /storage (blob|file) delete(-batch)?|storage remove/, OBJECTS],
  ["azcopy", /^(rm|remove)/, OBJECTS],
  ["azcopy az", /sync/, MIRROR, { needs: /--delete-destination[= ]true/ }],
  ["rclone", /purge|delete|deletefile|cleanup/, OBJECTS, { unless: "-n", spares: /config delete/ }],
  ["rclone", /sync/, MIRROR, { unless: "-n --backup-dir" }],
  ["mc mcli", /^rm/, OBJECTS, { unless: "--fake" }],
  ["mc mcli", /^mirror/, MIRROR, { with: "--remove", unless: "--fake" }],
  ["b2", /^rm|delete-bucket|bucket delete/, OBJECTS],
  ["b2", /^sync/, MIRROR, { with: "--delete" }],
  ["hdfs hadoop", /^(dfs|fs)/, OBJECTS, { needs: /-rm(r|\b.* -(r|R|skipTrash))\b/ }],
];

/** Whether every place that a call deletes from is a temp folder, a cache or an emulator. */
function isThrowaway(call: Call): boolean {
  const places = call.operands(["--exclude", "--include"]).map(({ text }) => text).filter((text) => /[:/]/.test(text));
  const targets = /sync|mirror/.test(lineOf(call)) ? places.slice(-1) : places;
  return LOOPBACK.test(call.option("--endpoint-url", "--endpoint")?.text ?? "") ||
    targets.length > 0 &&
      targets.every((place) => /\/(te?mp|\.?cache|scratch)(\/|$)|^(\.\/)?(dist|build)(\/|$)/.test(place));
}

export const RULES = [
  rule<Call>({ ...DESTROY_CLOUD, check: (call) => isThrowaway(call) ? undefined : factFrom(ACTIONS, call) }),
];
