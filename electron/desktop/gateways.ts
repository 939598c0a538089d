import { app, safeStorage } from 'electron';
import type { ConnectRequest, KnownGateways } from '../../shared/api/desktop';
import { parseGatewayAddress, plainTextWarning } from '../../shared/attach/address';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { Desktop } from './desktop';
import type { Opened } from './host';
import type { SavedGateway } from './settings';

const MAX_GATEWAYS = 8;

/** From Electron 42. The synchronous pair is on its way out, and the two read each other's output. */
const newerStorage: Partial<Pick<Electron.SafeStorage, 'encryptStringAsync' | 'decryptStringAsync'>> = safeStorage;

/** On Linux with no keyring, Electron's fallback uses a key that everyone knows. */
async function protectsSecrets(): Promise<boolean> {
  await app.whenReady();
  const noKeyring = process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text';
  return !noKeyring && safeStorage.isEncryptionAvailable();
}

async function seal(text: string): Promise<SavedGateway['secret']> {
  if (!(await protectsSecrets())) return { encrypted: false, text };
  const bytes = (await newerStorage.encryptStringAsync?.(text)) ?? safeStorage.encryptString(text);
  return { encrypted: true, text: bytes.toString('base64') };
}

async function unseal({ url, secret }: SavedGateway): Promise<string | undefined> {
  if (!secret?.encrypted) return secret?.text;
  await app.whenReady();
  const bytes = Buffer.from(secret.text, 'base64');
  try {
    return (await newerStorage.decryptStringAsync?.(bytes))?.result ?? safeStorage.decryptString(bytes);
  } catch {
    throw new Failure('unauthorized', reason('connect.secretLocked', { url }));
  }
}

export async function knownGateways(desktop: Desktop): Promise<KnownGateways> {
  return { gateways: desktop.state().gateways, protectsSecrets: await protectsSecrets() };
}

export function forgetGateway(desktop: Desktop, url: string): void {
  desktop.setGateways({ gateways: desktop.settings.data.gateways.filter((each) => each.url !== url) });
}

/** A saved secret goes only to the address that it was saved for. With `remember` unset, what is saved stays. */
export async function connectGateway(desktop: Desktop, request: ConnectRequest): Promise<void> {
  const { settings, host } = desktop;
  const { url, token: inLink } = parseGatewayAddress(request.url);
  const warning = plainTextWarning(url);
  if (warning && !request.allowPlainText) throw new Failure('refused', warning);
  const saved = settings.data.gateways.find((each) => each.url === url);
  const given = request.secret || inLink;
  const kind = request.secret ? request.kind : inLink ? 'token' : (saved?.kind ?? request.kind);
  let secret = given;

  await host.switchTo(async (): Promise<Opened> => {
    secret ??= saved && (await unseal(saved));
    const { openGateway } = await import('../backend/attached');
    const backend = await openGateway({ url, [kind]: secret, dataDir: app.getPath('userData') });
    return { backend, dir: null, demo: false, close: () => backend.close() };
  });

  const fresh = { url, kind, secret: request.remember && secret ? await seal(secret) : undefined };
  const entry = request.remember === undefined ? (saved ?? fresh) : fresh;
  const others = settings.data.gateways.filter((each) => each !== saved);
  desktop.setGateways({
    gateways: [entry, ...others].slice(0, MAX_GATEWAYS),
    lastGateway: entry.secret || !secret ? url : undefined,
  });
}
