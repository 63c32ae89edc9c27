// The parse floor: the least that a hook can do and still know a command's structure.
import { parse } from "unbash";
import { exit, readStdin } from "../../../hooks/adapters/stdio.ts";
import { MAX_PAYLOAD_BYTES } from "../../../hooks/kernel/limits.ts";

exit(parse(JSON.parse(readStdin(MAX_PAYLOAD_BYTES)).tool_input.command).commands.length > 0 ? 0 : 1);
