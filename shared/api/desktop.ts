import * as z from 'zod';
import { reads } from './operation';
import { sessionRef } from './sessions';
import { conversationRef } from './transcript';
import { dailyBudgetSchema, usageQuery } from './usage';

export const preferencesSchema = z.object({
  language: z.enum(['system', 'en', 'zh']),
  theme: z.enum(['system', 'light', 'dark']),
  notifications: z.object({
    reset: z.boolean(),
    context: z.boolean(),
    delivery: z.boolean(),
    longTurn: z.boolean().default(true),
  }),
  /** In USD. */
  dailyBudget: dailyBudgetSchema.nullish(),
});
export type Preferences = z.infer<typeof preferencesSchema>;

export type DesktopState = Readonly<{
  /** Null on first run. `id` changes whenever another home is opened, and the window then starts over. */
  open: Readonly<{ id: number; demo: boolean }> | null;
  /** Where a new home would go: `--state-dir`, `OPENCLAW_STATE_DIR` or `~/.openclaw`. */
  suggestedHome: Readonly<{ dir: string; isOpenClawDefault: boolean }>;
  recentHomes: readonly string[];
  gateways: readonly KnownGateway[];
  preferences: Preferences;
  language: 'en' | 'zh';
  version: string;
}>;

export const secretKind = z.enum(['token', 'password']);
export type SecretKind = z.infer<typeof secretKind>;

const connectRequest = z.object({
  url: z.string().max(4096),
  kind: secretKind,
  /** Without one, that saved for this address. */
  secret: z.string().max(4096).optional(),
  remember: z.boolean().optional(),
  /** The operator has been warned that the address is unencrypted. */
  allowPlainText: z.boolean().optional(),
});
export type ConnectRequest = z.infer<typeof connectRequest>;

/** A saved secret never comes back to the page. */
export type KnownGateway = Readonly<{ url: string; kind: SecretKind; hasSecret: boolean }>;

export type KnownGateways = Readonly<{
  /** Latest first. */
  gateways: readonly KnownGateway[];
  /** False where the system has no keychain. */
  protectsSecrets: boolean;
}>;

export const SCREENS = ['sessions', 'schedule', 'usage', 'archive', 'cleanup', 'rules', 'gateway', 'health'] as const;
export type Screen = (typeof SCREENS)[number];

/** What only the desktop app can do. The window calls these like any other operation; HTTP does not offer them. */
export const desktopOperations = {
  'desktop.state': reads<DesktopState>()(z.object({})),
  /** The page can now show what waited for it: a command from the tray, or trouble met while it was away. */
  'desktop.ready': reads()(z.object({})),
  /** Opens a recent home, or the one `above` the open folder, or asks for a folder. False if the operator cancelled. */
  'desktop.openHome': reads<boolean>()(
    z.object({ recent: z.string().max(4096).optional(), above: z.boolean().optional() }),
  ),
  'desktop.createHome': reads<boolean>()(z.object({ where: z.enum(['suggested', 'choose']) })),
  'desktop.openDemo': reads()(z.object({})),
  'desktop.gateways': reads<KnownGateways>()(z.object({})),
  'desktop.connect': reads()(connectRequest),
  'desktop.forgetGateway': reads()(connectRequest.pick({ url: true })),
  'desktop.closeHome': reads()(z.object({})),
  'desktop.setPreferences': reads()(preferencesSchema.partial()),
  'desktop.copyText': reads()(z.object({ text: z.string().max(10_000_000) })),
  /** Only `https:` links, in the system's browser. */
  'desktop.openLink': reads()(z.object({ url: z.url({ protocol: /^https$/ }).max(8192) })),
  /** Asks where to save it as Markdown. Gives the path, or null if the operator cancelled. */
  'desktop.exportConversation': reads<string | null>()(
    z.object({ conversation: conversationRef, title: z.string().max(4096) }),
  ),
  'desktop.cancelExport': reads()(z.object({})),
  /** Asks where to save it as CSV. Gives the path, or null if the operator cancelled. */
  'desktop.exportUsage': reads<string | null>()(usageQuery),
  /** One that the session's last prompt held. */
  'desktop.revealWorkspaceFile': reads()(sessionRef.extend({ name: z.string().max(4096) })),
  'desktop.reveal': reads()(z.object({ what: z.enum(['home', 'config', 'log']) })),
};

export type DesktopEvents = {
  'desktop.changed': DesktopState;
  'desktop.exporting': { items: number };
  /** From the native menu, the tray or a notification. */
  'desktop.command':
    | { command: 'show'; screen: Screen; handle?: string; action?: 'keep' }
    | { command: 'palette' | 'preferences' | 'connect' | 'shortcuts' | 'new' | 'reset' | 'dock' };
};

export type DesktopCommand = DesktopEvents['desktop.command'];
