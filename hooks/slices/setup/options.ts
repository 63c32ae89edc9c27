import { flag } from "../../kernel/config/option.ts";

export const options = {
  denyRules: flag(true, "Add permission rules against reading secret files and wiping disks, which hold without hooks"),
  autoMode: flag(true, "Tell auto mode's classifier about the floor's rules (user scope only)"),
};
