// claudetto's mod. It decides nothing: it sends events to the binary and carries out the reply.
// When the binary gives no answer, Claude Code goes on as it would without the mod.

const BINARY = "{{BINARY}}";
// The events that this plugin's slices handle. A hook on any other would only slow each request.
const HANDLED = "{{MOD_EVENTS}}";
const ANSWER_WITHIN_MS = 10000;

let hello;
let turn = {};
let composed = {};

async function send($, name, input) {
  try {
    const [session_id, cwd, model] = await Promise.all([$.session.id(), $.session.cwd(), $.session.model()]);
    const stdin = JSON.stringify({ hook_event_name: "Mod", mod_event: name, session_id, cwd, model, input });
    // A plugin that holds its own binary can be moved.
    const binary = BINARY.replace("${CLAUDE_PLUGIN_ROOT}", () => $.plugin.root);
    const { stdout } = await $.process.run([binary, "mod"], { stdin, timeoutMs: ANSWER_WITHIN_MS });
    return await obey($, JSON.parse(stdout || "{}"));
  } catch {
    return {};
  }
}

async function obey($, reply) {
  if (reply.systemMessage) $.ui.log(reply.systemMessage);
  if (reply.status !== undefined) $.ui.status(reply.status ?? undefined);
  if (reply.toast) $.ui.toast(reply.toast);
  if (reply.submit) {
    // A command cannot run inside a hook that the turn is waiting on.
    $.clock.after(0, async () => {
      if (reply.clear) await $.command.run({ command: "clear" });
      await $.prompt.submit({ text: reply.submit });
    });
  }
  if (!reply.ask) return reply;
  const { then, carry, fork, timeoutMs, ...request } = reply.ask;
  const outcome = fork
    ? await $.model.fork({ ...request, effort: "low" }, { signal: AbortSignal.timeout(timeoutMs) })
    : await $.model.complete({ ...request, timeoutMs });
  return await send($, then, { ...carry, ...outcome });
}

async function relay($, name, input) {
  hello ??= send($, "hello", {});
  return (await hello).wanted?.includes(name) ? await send($, name, input) : {};
}

async function amend($, name, e, next) {
  const result = await next(e);
  return { ...result, ...(await relay($, name, { ...e, ...result })).result };
}

export const register = (on) => {
  on("turn.start", ($, e, next) => {
    if (!e.agentId) {
      turn = { turnId: e.turnId, prompt: e.text };
      hello = send($, "hello", {});
    }
    return next(e);
  });

  on("turn.complete", async ($, e, next) => {
    if (!e.agentId) await relay($, "turn.complete", { usage: e.usage, isAborted: e.isAborted });
    return next(e);
  });

  if (HANDLED.includes("prompt.compose")) {
    on("prompt.compose", async ($, e, next) => {
      const result = await next(e);
      // It is composed for each request, and is nearly always the same.
      const key = JSON.stringify([await $.session.id(), e, result]);
      if (composed.key !== key) composed = { key, reply: relay($, "prompt.compose", { ...e, ...result }) };
      return { ...result, ...(await composed.reply).result };
    });
  }

  if (HANDLED.includes("tool.describe")) {
    on("tool.describe", ($, e, next) => amend($, `tool.describe:${e.tool}`, e, next));
  }
  if (HANDLED.includes("agent.offer")) on("agent.offer", ($, e, next) => amend($, `agent.offer:${e.agent}`, e, next));

  if (HANDLED.includes("agent.spawn")) {
    on("agent.spawn", async ($, e, next) => {
      const { deny, input } = await relay($, "agent.spawn", e);
      return deny ? { deny } : next({ ...e, ...input });
    });
  }

  if (HANDLED.includes("decide.failed")) {
    on("tool.call", { tool: "mcp__plugin_claudetto_decide__second_opinion" }, async ($, e, next) => {
      const outcome = await next(e);
      // A call that the user or a rule refused is an error too, so the binary looks at the text.
      return (outcome.isError && (await relay($, "decide.failed", { ...e, failure: outcome.text })).result) || outcome;
    });
  }

  if (HANDLED.includes("tool.check")) {
    on("tool.check", async ($, e, next) => {
      const verdict = await next(e);
      if (e.tool_use_id && !e.agentId) {
        await relay($, `tool.check:${e.tool}`, { ...e, ...turn, decision: verdict.decision });
      }
      // What a mod returns here is final, even against the user's own rules, so the verdict is never touched.
      return verdict;
    });
  }
};
