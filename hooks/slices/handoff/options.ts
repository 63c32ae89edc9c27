import { choice, option } from "../../kernel/config/option.ts";

export const options = {
  mode: choice(
    ["manual", "off", "auto"],
    "When the main session should hand over: hint at it, never, or do it (needs the mod)",
    {
      needsTrust: (mode) => mode === "auto",
    },
  ),
  percent: option(
    { type: "integer", minimum: 1, maximum: 100 },
    60,
    "How full the main context is when a handoff is due",
  ),
};
