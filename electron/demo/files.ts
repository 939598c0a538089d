export const HEARTBEAT_HOURS = 2;

/** In USD per million tokens. */
export const DEMO_PRICES = { 'heron-large': { input: 3, output: 15 }, 'wren-mini': { input: 0.8, output: 4 } };

const costOf = (model: keyof typeof DEMO_PRICES): string =>
  `cost: { input: ${DEMO_PRICES[model].input}, output: ${DEMO_PRICES[model].output} }`;

/** The demo's config, as an operator might have written it. Its people are invented. */
export function demoConfig(modelUrl: string): string {
  return `{
  // The demo home. It is thrown away when you leave it.
  session: {
    dmScope: "per-peer",
    identityLinks: {
      "inês": ["telegram:48100", "discord:720001"],
      kofi: ["telegram:48200", "discord:720002"],
    },
    reset: { mode: "daily", atHour: 4 },
    resetByType: {
      direct: { mode: "idle", idleMinutes: 240 },
      thread: { mode: "idle", idleMinutes: 4320 },
    },
    resetByChannel: {
      whatsapp: { mode: "idle", idleMinutes: 900 },
      // The capital letter is a mistake, which Health finds.
      Discord: { mode: "idle", idleMinutes: 1440 },
    },
    // Nothing goes until you apply a cleanup.
    maintenance: { mode: "warn", pruneAfter: "30d" },
  },
  agents: {
    defaults: {
      model: { primary: "demo/heron-large" },
      models: { "demo/heron-large": { alias: "heron" }, "demo/wren-mini": { alias: "wren" } },
      compaction: { reserveTokens: 4000 },
      heartbeat: { every: "${HEARTBEAT_HOURS}h" },
    },
    list: [{ id: "main", default: true }, { id: "shop" }],
  },
  bindings: [{ agentId: "shop", match: { channel: "whatsapp" } }],
  models: {
    providers: {
      demo: {
        baseUrl: "${modelUrl}",
        api: "openai-completions",
        models: [
          { id: "heron-large", name: "Heron", contextWindow: 64000, ${costOf('heron-large')} },
          { id: "wren-mini", name: "Wren", contextWindow: 32000, ${costOf('wren-mini')} },
        ],
      },
    },
  },
}
`;
}
