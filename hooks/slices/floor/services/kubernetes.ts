/** The rule about what is deleted from a cluster. */
import { join } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import { literal } from "../../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { listOf } from "../../../kernel/text.ts";
import { type Action, factFrom, isRehearsal, lineOf, readingsOf } from "../actions.ts";
import { typedCall } from "../chain.ts";
import { DESTROY_CLOUD } from "../data_rules.ts";
import { textOf } from "../given_text.ts";

const VALUED =
  "-n -l -f -k -o -s --namespace --context --cluster --kubeconfig --selector --filename --kustomize --grace-period --timeout --field-selector --user --as"
    .split(" ");
/** A controller puts these back, or they are done with. */
const PASSING = /^(po|pods?|jobs?|rs|replicasets?|ev|events?|leases?|endpoints|ep)$/i;
/** These hold no data, and come back with their manifest. */
const STATELESS =
  /^(deploy(ments?)?|svc|services?|ing|ingress(es)?|cm|configmaps?|cj|cronjobs?|ds|daemonsets?|hpa|horizontalpodautoscalers?|netpol|networkpolic(y|ies)|sa|serviceaccounts?|roles?|rolebindings?|pdb|poddisruptionbudgets?)$/i;
const LOCAL_CLUSTER = /--(kube-)?context[= ](kind-|k3d-|minikube|docker-desktop|rancher-desktop|orbstack|colima)/;
const PRODUCTION = /(^|[\W_])(prod|production|prd|live|kube-system)([\W_]|$)/;

export const ACTIONS: readonly Action[] = [
  ["helm", /^(uninstall|delete|del|un) \S+/, "remove a release, with the volumes that its chart made"],
  ["helmfile", /destroy|delete/, "remove every release in the file"],
  ["argocd", /^(app|appset|proj|cluster) (delete|rm)/, "delete an application, with its resources"],
  ["flux", /^(uninstall|delete (kustomization|ks|helmrelease|hr))/, "delete what Flux manages"],
  ["istioctl", /^uninstall/, "remove the service mesh"],
];

/** The kinds of the objects in a manifest or a folder of them. Null stands for what cannot be read. */
async function kindsIn(word: Word, call: Call, hook: Hook): Promise<(string | null)[]> {
  const path = word.text === "-" ? null : call.path(word);
  const names = path && hook.world.files.stat(path)?.kind === "folder" ? hook.world.files.list(path) : null;
  const texts = word.text === "-" ? [call.stdin?.known ? call.stdin.text : null] : await Promise.all(
    (names?.map((name) => literal(join(path!, name))) ?? [word]).map((file) => textOf(file, call, hook)),
  );
  const { parseAllDocuments } = await import("yaml");
  return texts.flatMap((text) =>
    text === null
      ? [null]
      : parseAllDocuments(text).map((document) => String(document.get("kind") ?? "")).filter(Boolean)
  );
}

async function deleted(kubectl: Call, hook: Hook): Promise<string | undefined> {
  const { operands, values, has } = kubectl.parse(VALUED);
  const [verb, ...rest] =
    readingsOf(kubectl, operands).find(([first]) => /^(apply|delete|replace)$/.test(first?.text)) ?? [];
  if (verb?.text === "apply" && has("--prune")) return "delete whatever the cluster has and the manifests lack";
  if (verb?.text !== "delete" && !(verb?.text === "replace" && has("--force"))) return;
  const manifests = (await Promise.all(values("-f", "--filename").map((word) => kindsIn(word, kubectl, hook)))).flat();
  if (has("-k", "--kustomize") || manifests.includes(null)) {
    return "delete everything that its manifests name, which may hold data";
  }
  const named = rest[0]?.text.includes("/")
    ? rest.map(({ text }) => text.split("/")[0])
    : rest[0]?.text.split(",") ?? [];
  const kinds = [...new Set([...named, ...manifests as string[]].map((kind) => kind.split(".")[0]))];
  const holding = kinds.filter((kind) => !PASSING.test(kind) && !STATELESS.test(kind));
  if (holding.length > 0) return `delete objects that may hold data (${listOf(holding)}) from the cluster`;
  const [isLive, takesAll] = [PRODUCTION.test(lineOf(kubectl)), has("--all")];
  const isWide = kinds.every((kind) => PASSING.test(kind))
    ? takesAll && (isLive || has("-A", "--all-namespaces"))
    : isLive || takesAll;
  if (isWide) return "take running services down";
}

export const RULES = [
  rule<Call>({
    ...DESTROY_CLOUD,
    async check(call, hook) {
      if (LOCAL_CLUSTER.test(lineOf(call)) || isRehearsal(call)) return;
      const would = /^(kubectl|oc|k)$/.test(call.program) && await deleted(call, hook);
      return would ? `${typedCall(call)} would ${would}.` : factFrom(ACTIONS, call);
    },
  }),
];
