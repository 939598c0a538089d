import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Backend } from '../../shared/api';
import type { SessionView } from '../../shared/sessions/view';
import { say } from '../../shared/words';
import { type BridgeServer, startBridgeServer } from './bridge-server';
import { tempHome } from './open-home';
import { type ServedHome, type ServedLayout, serveHome } from './served-home';
import { started } from './started';
import { startTelegramServer, type TelegramServer } from './telegram-server';
import type { TempHome } from './temp-home';

export function waitFor<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: 40_000, interval: 20 });
}

export async function viewOf(backend: Backend, key: string): Promise<SessionView | undefined> {
  return (await backend.call('sessions.list', {})).find((view) => view.key === key);
}

/** Waits on what the running turns have said so far. */
export function streaming(backend: Backend): ReturnType<typeof waitFor> {
  return waitFor(async () => (await backend.call('chat.running', {})).map(({ text }) => text));
}

export function troublesOf(backend: Backend): string[] {
  const troubles: string[] = [];
  backend.subscribe((event) => event.name === 'home.trouble' && troubles.push(say(event.payload)));
  return troubles;
}

export async function findingsOf(backend: Backend): Promise<string[]> {
  return (await backend.call('health.audit', {})).findings.map(({ checkId }) => checkId);
}

/** The home as a kill at this moment would leave it. */
export function killedCopyOf(files: TempHome): TempHome {
  const copy = tempHome();
  cpSync(files.dir, copy.dir, { recursive: true });
  const serving = JSON.parse(copy.snapshot()['tidewatch/serving.json'] ?? '');
  copy.write('tidewatch/serving.json', JSON.stringify({ ...serving, home: copy.dir, pid: 2 ** 30 }));
  return copy;
}

export type ServedChats = ServedHome &
  Readonly<{
    telegram: TelegramServer;
    /** The HTTP channel `sms`. */
    bridge: BridgeServer;
    hook(body: object): Promise<Response>;
    /** Rewrites these top-level keys of the config. */
    reconfigure(change: object): void;
  }>;

/** A served home with a Telegram bot that 111 and 222 may write to, an HTTP channel, and webhooks. */
export async function serveChats({ config, files, ...layout }: ServedLayout = {}): Promise<ServedChats> {
  const [telegram, bridge] = [await started(startTelegramServer()), await started(startBridgeServer())];
  const channels = { telegram: { ...telegram.config, allowFrom: ['111', '222'] } };
  const served = await serveHome({
    ...layout,
    config: { channels, hooks: { enabled: true, token: 'h' }, ...config },
    files: { 'tidewatch/channels.json': bridge.channelsFile('sms'), ...files },
  });
  const configPath = join(served.files.dir, 'openclaw.json');
  return {
    ...served,
    telegram,
    bridge,
    hook: (body) => served.post('/hooks/bank', body, { authorization: 'Bearer h' }),
    reconfigure: (change) => served.files.writeConfig({ ...JSON.parse(readFileSync(configPath, 'utf8')), ...change }),
  };
}
