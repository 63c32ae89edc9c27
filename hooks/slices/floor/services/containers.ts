/** The rule about the data of containers and virtual machines. */
import { type Action, ANYTHING, tableRule } from "../actions.ts";

const ENGINES = "docker podman nerdctl finch";
const VOLUMES = "delete volumes, with the data in them";
const MACHINE = "delete a virtual machine, with its disk";
/** A project or file that is made for tests. */
const FOR_TESTS = /(-f|-p|--file|--project-name)[ =]\S*\b(tests?|e2e|ci)\b/;
const ALL_THROWAWAY = /(rm|remove)( -[fv]+| --force)*( (?=\S*(cache|node_modules|(\b|_)(test|te?mp)(\b|_)))\S+)+$/;

export const ACTIONS: readonly Action[] = [
  [ENGINES, /^volume (rm|remove|prune)/, VOLUMES, { spares: ALL_THROWAWAY }],
  [ENGINES, /^system prune/, VOLUMES, { with: "--volumes" }],
  [ENGINES, /^compose (?!.*\b(exec|run) )(.* )?(down|rm)/, VOLUMES, { with: "-v --volumes", spares: FOR_TESTS }],
  ["docker-compose podman-compose sail", /^(?!.*\b(exec|run) )(.* )?(down|rm)/, VOLUMES, {
    with: "-v --volumes",
    spares: FOR_TESTS,
  }],
  [ENGINES, /^(container )?rm/, "delete a container's volumes, with the data in them", {
    with: "-v --volumes",
    spares: ALL_THROWAWAY,
  }],
  ["podman", /^system reset|^machine (rm|reset)/, "delete all containers and volumes"],
  ["colima limactl orb orbctl rdctl", /^(delete|factory-reset|reset)/, MACHINE],
  ["vagrant", /^destroy/, MACHINE],
  ["multipass", /^(purge|delete)/, MACHINE, { needs: /purge|-p\b/ }],
  ["lxc incus", /^delete|storage (volume )?delete/, MACHINE],
  ["virsh", /undefine|vol-(delete|wipe)/, MACHINE, { needs: /storage|vol-/ }],
  ["VBoxManage vboxmanage", /unregistervm|closemedium/, MACHINE, { with: "--delete --delete-all" }],
  ["wsl", ANYTHING, MACHINE, { with: "--unregister" }],
  ["ddev lando", /^(delete|destroy)/, VOLUMES],
];

export const RULES = [
  tableRule({
    id: "containers/volumes",
    outcome: "ask",
    finds: "Removing or pruning container volumes, or deleting a virtual machine.",
    why: "Volumes are where databases and uploads outlive their containers.",
    instead:
      "Stop or remove the containers and leave the volumes (no `-v`), or have the user confirm that the data can go.",
    example: "docker compose down -v",
  }, ACTIONS),
];
