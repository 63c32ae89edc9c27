/** The rule about cloud providers' resources and the tools that manage them. */
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { type Action, ANYTHING, factFrom, LOOPBACK } from "../actions.ts";
import { earlierCalls, typedCall } from "../chain.ts";
import { DESTROY_CLOUD } from "../data_rules.ts";

const RESOURCE = "delete a cloud resource, with whatever it holds";
const STACK = "destroy the infrastructure that it manages";
const STATE = "change the record of what exists, which cannot be worked out again";
const TERRAFORM = "terraform tofu terragrunt";

/** What holds no data, and is put back in a moment. */
const AWS_SLIGHT =
  /delete-(tags|message|message-batch|alarms|dashboards|item|object|objects|change-set|subscription-filter|metric-filter|retention-policy|bucket-(tagging|cors|website)|object-tagging)( |$)/;
const SLIGHT =
  /(^| )(config|configurations|components|extension|alias|cache|tags?|labels?|auth|context|emulators|read|list|describe|show|storage (blob|file|objects?))( .*)? (delete|remove|purge)/;

export const ACTIONS: readonly Action[] = [
  [TERRAFORM, /^(run-all |run |stack )?destroy/, STACK],
  [TERRAFORM, /^(run-all |run )?apply/, STACK, {
    needs: /(^| )--?destroy(=true)?( |$)|(^| )\S*destroy\S*plan|destroy\.out/,
  }],
  [TERRAFORM, /^apply/, "destroy a resource and make it anew", { with: "-replace --replace" }],
  [TERRAFORM, /^state (rm|push)/, STATE],
  [TERRAFORM, /^workspace delete/, STATE, { with: "-force --force" }],
  ["pulumi", /^(destroy|down|dn)/, STACK],
  ["pulumi", /^stack rm|^state delete/, STATE],
  ["cdk cdktf", /destroy/, STACK],
  ["serverless sls sst", /^remove/, STACK],
  ["sam amplify copilot", /^((app|env|svc|job|storage) )?(delete|remove)/, STACK],
  ["azd", /^down/, STACK],
  ["eb", /^terminate/, STACK],
  ["eksctl kops", /^delete/, RESOURCE],
  ["aws-nuke", ANYTHING, "delete everything in an account", { with: "--no-dry-run" }],
  ["cloud-nuke", /^aws/, "delete everything in an account"],
  ["kubeadm talosctl", /^reset/, "wipe a node of the cluster"],
  ["docker", /^(stack (rm|remove|down)|service rm)/, "take a deployed service down"],
  ["nomad", /^(job )?stop/, "remove a job and its history", { with: "-purge" }],
  [
    "aws",
    /^\S+ ((batch-|admin-|force-)?delete(-[\w-]+)?|terminate-[\w-]+|purge-queue|schedule-key-deletion|deregister-image|close-account|release-address)/,
    RESOURCE,
    { spares: new RegExp(`${AWS_SLIGHT.source}|${LOOPBACK.source}`) },
  ],
  ["gcloud az", /(bulk-)?delete(-batch)?|destroy|purge/, RESOURCE, { spares: SLIGHT }],
  ["az", /deployment \w+ create/, "delete every resource that the template lacks", { needs: /--mode[ =]Complete/i }],
  ["bq", /^rm|^truncate/, "delete a dataset or table"],
  ["cbt", /delete(table|instance|allrows|family)/, RESOURCE],
  [
    "doctl linode-cli hcloud vultr-cli scw civo oci openstack ibmcloud exo aliyun",
    /(\w+-)?delete|del|rm|remove|destroy|terminate|rebuild/,
    RESOURCE,
    { spares: SLIGHT },
  ],
];

/** Whether a call applies the plan that an earlier `plan -destroy -out=FILE` has saved. */
async function appliesDestroyPlan(call: Call, hook: Hook): Promise<boolean> {
  if (!call.is(call.program, "apply")) return false;
  const plans = (await earlierCalls(call, hook)).filter((plan) =>
    plan.is(call.program, "plan") && plan.hasFlag("-destroy")
  );
  return plans.some((plan) => call.operands().some(({ text }) => text === plan.option("-out")?.text));
}

export const RULES = [
  rule<Call>({
    ...DESTROY_CLOUD,
    check: async (call, hook) =>
      await appliesDestroyPlan(call, hook) ? `${typedCall(call)} would ${STACK}.` : factFrom(ACTIONS, call),
  }),
];
