import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { version as release } from '../../package.json';
import type { CallLog } from '../../shared/usage/call-log';
import type { Home } from '../home/home';
import { userDataDir } from '../home/location';
import { mapInSlices } from '../store/breathe';
import { nodeCrypto } from '../store/crypto';
import { realPath, stageFile } from '../store/files';

/** Raise it whenever the same transcript would give another log. */
const FORMAT = `1 ${release}`;
/** A checksum of the rest, and where the index begins. The packed calls follow, and then that index, as JSON. */
const HEAD_BYTES = 8;

type Index = Readonly<{
  format: string;
  logs: readonly (readonly [id: string, length: number, Omit<CallLog, 'packed'>])[];
}>;

export function cacheFileOf({ dir, loaded }: Home): string {
  const name = nodeCrypto().createHash('sha256').update(realPath(dir)).digest('hex').slice(0, 16);
  return join(userDataDir(loaded.env), 'usage-cache', `${name}.bin`);
}

/** Nothing, from a cache that is missing, damaged or another release's: the transcripts are then read again. */
export async function readCache(file: string): Promise<Map<string, CallLog>> {
  try {
    const bytes = await readFile(file);
    if (crc32(bytes.subarray(HEAD_BYTES)) !== bytes.readUInt32LE(0)) return new Map();
    const { format, logs }: Index = JSON.parse(bytes.toString('utf8', bytes.readUInt32LE(4)));
    if (format !== FORMAT) return new Map();
    let offset = HEAD_BYTES;
    return new Map(
      await mapInSlices(logs, ([id, length, log]) => {
        const packed = bytes.subarray(offset, offset + length);
        offset += length;
        return [id, { ...log, packed }] as const;
      }),
    );
  } catch {
    return new Map();
  }
}

export async function writeCache(file: string, logs: ReadonlyMap<string, CallLog>): Promise<void> {
  const head = Buffer.alloc(HEAD_BYTES);
  const parts: Uint8Array[] = [head];
  let [checksum, size] = [0, HEAD_BYTES];
  const add = (part: Uint8Array): void => {
    // An empty buffer would start the checksum over.
    if (part.length > 0) checksum = crc32(part, checksum);
    size += part.length;
    parts.push(part);
  };
  const entries = await mapInSlices(logs, ([id, { packed, ...log }]) => {
    add(packed);
    return JSON.stringify([id, packed.length, log]);
  });
  head.writeUInt32LE(size, 4);
  add(Buffer.from(`{"format":${JSON.stringify(FORMAT)},"logs":[${entries.join()}]}`));
  head.writeUInt32LE(checksum, 0);
  await (await stageFile(file, parts)).publish();
}
