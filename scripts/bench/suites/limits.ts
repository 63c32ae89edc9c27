/** Inputs at and past each limit. */
import { trialsIn } from "../../../testing/at_limits.ts";
import { BINARY } from "../../repo.ts";
import { program, type Suite } from "../suite.ts";

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  return trialsIn(ground).map(({ name, args, stdin, files = {} }) =>
    program(name, ground, [BINARY, ...args], {
      stdin,
      runs: 3,
      // The limits test checks what each one prints.
      check: () => {},
      before: () => ground.sh("git clean -qfdx; rm -rf ~/.claude").then(() => ground.write(files)),
    })
  );
};
export default suite;
