/** `doctor` and `setup` on a default install, and what sharing events with a second install costs a hook. */
import { TESTED_CLIENT } from "../../../hooks/kernel/client.ts";
import { setup } from "../../../testing/install.ts";
import { BINARY } from "../../../testing/playground.ts";
import { HARMLESS, payloadIn, program, type Subject, type Suite } from "../suite.ts";

const PLAIN = "harmless Bash call, written by hand";

const suite: Suite = async (bench) => {
  const [spawned, resident] = [await bench.ground("repo"), await bench.ground("repo")];
  await setup(spawned, "--apply");
  await setup(resident, "--apply", "--resident");
  const slow = { runs: 3, env: { AI_AGENT: `claude-code_${TESTED_CLIENT.replaceAll(".", "-")}_agent` } };
  const stdin = payloadIn(spawned, "PreToolUse", {
    tool_name: "Bash",
    tool_input: { command: HARMLESS },
    tool_use_id: "t",
  });
  const call = (name: string, ...args: string[]): Subject =>
    program(name, spawned, [BINARY, "pre-tool-use", ...args], {
      stdin,
      ...name !== PLAIN && { against: PLAIN, target: 1.05 },
    });
  return [
    program("doctor", spawned, [BINARY, "doctor"], slow),
    program("doctor, resident", resident, [BINARY, "doctor"], slow),
    program("setup, with nothing to change", spawned, [BINARY, "setup"], slow),
    call(PLAIN),
    call("harmless Bash call, as setup registers it", "--via", "user"),
  ];
};
export default suite;
