import { answerFrom, type Host, type Port, type Source } from "../kernel/world.ts";
import { filesPort } from "./files.ts";
import { clockPort, envPort, placesOf } from "./host.ts";
import { storePort } from "./store.ts";

/** The core ports whose adapters load on first use. */
const LOADED: Readonly<Record<string, Port["load"]>> = {
  git: () => import("./git.ts"),
  transcript: () => import("./transcript.ts"),
};

/** The real world. */
export function realSource(host: Host): Source {
  const ready: Readonly<Record<string, object>> = {
    env: envPort(host),
    clock: clockPort,
    files: filesPort(host),
    store: storePort(placesOf(host).data),
  };
  const loading = new Map<Port, Promise<unknown>>();
  return (request) => {
    const { port } = request;
    const load = port.load ?? LOADED[port.name];
    if (!load) return answerFrom(ready[port.name], request);
    if (!loading.has(port)) loading.set(port, load().then((adapter) => adapter.default(host)));
    return loading.get(port)!.then((adapter) => answerFrom(adapter as object, request));
  };
}
