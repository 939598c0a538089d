import { app, safeStorage } from 'electron';

type AsyncCalls = 'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync';

/** Electron 41 lacks these, and 46 drops the synchronous ones. They read what those wrote. */
const newer: Partial<Pick<Electron.SafeStorage, AsyncCalls>> = safeStorage;

/** On Linux with no keyring, Electron's fallback uses a key that everyone knows. */
export async function hasKeychain(): Promise<boolean> {
  await app.whenReady();
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false;
  return newer.isAsyncEncryptionAvailable?.() ?? safeStorage.isEncryptionAvailable();
}

/** Gives base64. */
export async function encrypt(text: string): Promise<string> {
  return ((await newer.encryptStringAsync?.(text)) ?? safeStorage.encryptString(text)).toString('base64');
}

export async function decrypt(base64: string): Promise<string> {
  await app.whenReady();
  const bytes = Buffer.from(base64, 'base64');
  return (await newer.decryptStringAsync?.(bytes))?.result ?? safeStorage.decryptString(bytes);
}
