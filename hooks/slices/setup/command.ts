import { command, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { trust, untrust } from "./trust.ts";

export default command({
  flags: {
    trust: { doc: "Let this project's config run programs, name URLs and loosen guards" },
    untrust: { doc: "Take that trust back" },
    ...JSON_FLAG,
  },
  run(cli, flags): Promise<number | void> {
    if (flags.trust) return trust(cli, flags.json);
    if (flags.untrust) return untrust(cli, flags.json);
    throw new UsageError("Cannot run setup: give --trust or --untrust.");
  },
});
