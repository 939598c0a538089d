import { createHash, createPublicKey, generateKeyPairSync, sign } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GatewayClientOptions } from '@openclaw/gateway-client';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { PRIVATE_FILE, PRIVATE_FOLDER, unlessMissing } from '../store/files';

function rawPublicKey(pem: string, file: string): string {
  try {
    return createPublicKey(pem).export({ format: 'jwk' }).x ?? '';
  } catch {
    throw new Failure('file-unreadable', reason('file.ownDamaged', { file }));
  }
}

/**
 * The key by which gateways know this device. The window and the command line share it, so one approval serves both.
 * It opens nothing without the gateway's secret.
 */
export function loadDevice(dataDir: string): Pick<GatewayClientOptions, 'deviceIdentity' | 'hostDeps'> {
  const file = join(dataDir, 'device-key.pem');
  const privateKeyPem =
    unlessMissing(() => readFileSync(file, 'utf8'), undefined) ??
    String(generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }));
  const publicKey = rawPublicKey(privateKeyPem, file);
  const deviceId = createHash('sha256').update(Buffer.from(publicKey, 'base64url')).digest('hex');
  return {
    deviceIdentity: { deviceId, privateKeyPem, publicKeyPem: publicKey },
    hostDeps: {
      publicKeyRawBase64UrlFromPem: () => publicKey,
      signDevicePayload: (key, payload) => {
        // A new key is kept only once a gateway is about to learn of it.
        if (!existsSync(file)) {
          mkdirSync(dataDir, { recursive: true, mode: PRIVATE_FOLDER });
          writeFileSync(file, key, { mode: PRIVATE_FILE, flush: true });
        }
        return sign(null, Buffer.from(payload), key).toString('base64url');
      },
    },
  };
}
