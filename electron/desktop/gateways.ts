import { app } from 'electron';
import type { ConnectRequest, KnownGateways } from '../../shared/api/desktop';
import { parseGatewayAddress, plainTextWarning } from '../../shared/attach/address';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { Desktop } from './desktop';
import type { Opened } from './host';
import { decrypt, encrypt, hasKeychain } from './keychain';
import type { SavedGateway } from './settings';

const MAX_GATEWAYS = 8;

async function seal(text: string): Promise<SavedGateway['secret']> {
  return (await hasKeychain()) ? { encrypted: true, text: await encrypt(text) } : { encrypted: false, text };
}

async function unseal({ url, secret }: SavedGateway): Promise<string | undefined> {
  if (!secret?.encrypted) return secret?.text;
  try {
    return await decrypt(secret.text);
  } catch {
    throw new Failure('unauthorized', reason('connect.secretLocked', { url }));
  }
}

export async function knownGateways(desktop: Desktop): Promise<KnownGateways> {
  return { gateways: desktop.state().gateways, protectsSecrets: await hasKeychain() };
}

export function forgetGateway(desktop: Desktop, url: string): void {
  const { gateways, lastGateway } = desktop.settings.data;
  desktop.setGateways({
    gateways: gateways.filter((each) => each.url !== url),
    lastGateway: lastGateway === url ? undefined : lastGateway,
  });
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
  desktop.setGateways({ gateways: [entry, ...others].slice(0, MAX_GATEWAYS), lastGateway: url });
}
