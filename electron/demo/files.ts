/** The demo's config, as an operator might have written it. Its people are invented. */
export function demoConfig(modelUrl: string): string {
  return `{
  // The demo home. It is thrown away when you leave it.
  session: {
    dmScope: "per-peer",
    identityLinks: {
      ines: ["telegram:48100", "discord:720001"],
      kofi: ["telegram:48200", "discord:720002"],
    },
    reset: { mode: "daily", atHour: 4 },
    resetByType: {
      direct: { mode: "idle", idleMinutes: 240 },
      thread: { mode: "idle", idleMinutes: 4320 },
    },
    // Nothing goes until you apply a cleanup.
    maintenance: { mode: "warn", pruneAfter: "30d" },
  },
  agents: {
    defaults: {
      model: { primary: "demo/heron" },
      models: { "demo/heron": { alias: "heron" }, "demo/wren": { alias: "wren" } },
      heartbeat: { every: "12h" },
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
          { id: "heron", name: "Heron (demo)", contextWindow: 128000 },
          { id: "wren", name: "Wren (demo)", contextWindow: 32000 },
        ],
      },
    },
  },
}
`;
}

export const DEMO_WORKSPACE: Readonly<Record<string, string>> = {
  'AGENTS.md':
    'You help one household and its friends. Be brief. Give quantities in metric units, and times in the 24-hour clock.\n',
  'SOUL.md': 'Warm, practical, and honest about what you do not know.\n',
  'USER.md': 'The operator lives by the coast, keeps an allotment and runs a small bicycle workshop.\n',
};
