import { expect, it, vi } from 'vitest';

const lock = (text: string) => Buffer.from(text).reverse();
const unlock = (bytes: Buffer) => String(Buffer.from(bytes).reverse());

const CALLS_OF = {
  41: (available: boolean) => ({ isEncryptionAvailable: () => available, encryptString: lock, decryptString: unlock }),
  46: (available: boolean) => ({
    isAsyncEncryptionAvailable: async () => available,
    encryptStringAsync: async (text: string) => lock(text),
    decryptStringAsync: async (bytes: Buffer) => ({ result: unlock(bytes) }),
  }),
};

function keychainOver(calls: object) {
  vi.resetModules();
  const safeStorage = { getSelectedStorageBackend: () => 'gnome_libsecret', ...calls };
  vi.doMock('electron', () => ({ app: { whenReady: async () => {} }, safeStorage }));
  return import('./keychain');
}

it.each(Object.entries(CALLS_OF))('keeps a secret with only the calls of Electron %s', async (_, calls) => {
  const { hasKeychain, encrypt, decrypt } = await keychainOver(calls(true));
  const sealed = await encrypt('abc');
  expect([await hasKeychain(), atob(sealed), await decrypt(sealed)]).toEqual([true, 'cba', 'abc']);
  expect(await (await keychainOver(calls(false))).hasKeychain()).toBe(false);
});
