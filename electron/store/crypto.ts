/** Loaded at first use: it takes a twentieth of the time of a command that only reads, and which has no need of it. */
export const nodeCrypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');

export const randomUUID = (): string => nodeCrypto().randomUUID();

export const randomHex = (bytes: number): string => nodeCrypto().randomBytes(bytes).toString('hex');
