import type { Slice } from "../../kernel/slice.ts";
import { hasStore } from "./api.ts";

export const spec: Slice = {
  name: "spec",
  summary: "Takes a change from requirements to merged code",
  segments: [{
    name: "change",
    row: 1,
    place: 60,
    render: async (view) => hasStore(view) ? (await import("./segment.ts")).changeSegment(view) : undefined,
  }],
};
