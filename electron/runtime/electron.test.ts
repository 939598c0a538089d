import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveJson } from '../testing/loopback';
import { tempHome } from '../testing/open-home';
import { startProxy, throughProxyOnly } from '../testing/proxy-server';
import { started } from '../testing/started';
import { EXECUTABLE } from './electron.js';

const MODULES = join(import.meta.dirname, '../../node_modules');

/** An uncompressed zip file. */
function zipOf(files: Record<string, string>): Buffer {
  const le = (bytes: number, ...values: number[]) =>
    Buffer.from(values.flatMap((value) => Array.from({ length: bytes }, (_, index) => (value >>> (8 * index)) & 255)));
  let [body, index] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const header = [le(2, 20, 0, 0, 0, 33), le(4, crc32(data), data.length, data.length), le(2, name.length, 0)];
    index = Buffer.concat([
      index,
      le(4, 0x02014b50),
      le(2, 20),
      ...header,
      le(2, 0, 0, 0),
      le(4, 0, body.length),
      name,
    ]);
    body = Buffer.concat([body, le(4, 0x04034b50), ...header, name, data]);
  }
  const count = Object.keys(files).length;
  return Buffer.concat([
    body,
    index,
    le(4, 0x06054b50, 0),
    le(2, count, count),
    le(4, index.length, body.length),
    le(2, 0),
  ]);
}

/** A new machine with the real `electron` package, no other program, and a mirror that holds `release`. */
async function machine(release?: Buffer) {
  const downloads: string[] = [];
  const mirror = await serveJson(({ url = '' }, _, response) => {
    if (!release) return void response.writeHead(404).end();
    if (url.endsWith('.zip')) downloads.push(basename(url));
    const checksums = `${createHash('sha256').update(release).digest('hex')} *${downloads[0]}\n`;
    response.end(url.endsWith('.zip') ? release : checksums);
  });
  onTestFinished(mirror.close);

  const files = tempHome({ files: { 'package.json': '{"type":"module"}' } });
  const at = (path: string) => join(files.dir, path);
  cpSync(import.meta.dirname, at('runtime'), { recursive: true });
  mkdirSync(at('node_modules/electron'), { recursive: true });
  for (const name of ['package.json', 'install.js'])
    cpSync(join(MODULES, 'electron', name), at(`node_modules/electron/${name}`));
  const env = {
    HOME: files.dir,
    USERPROFILE: files.dir,
    PATH: at('bin'),
    NODE_PATH: [join(MODULES, 'electron/node_modules'), MODULES].join(delimiter),
    ELECTRON_MIRROR: `${mirror.url}/`,
    electron_use_remote_checksums: '1',
  };
  mkdirSync(env.PATH);
  const source = `import('./runtime/electron.js').then((it) => it.ensureElectron())
    .then(({ source }) => console.log(source), (error) => console.log(error.message))`;
  const setUp = (more = {}) =>
    new Promise<{ result: string; told: string }>((resolve) => {
      execFile(process.execPath, ['-e', source], { cwd: files.dir, env: { ...env, ...more } }, (_, stdout, told) =>
        resolve({ result: stdout.trim(), told }),
      );
    });
  return { files, downloads, setUp, mirrorUrl: `${mirror.url}/` };
}

describe('setting up Electron', () => {
  const release = zipOf({ [EXECUTABLE]: 'a program', version: '45.0.0' });

  it('downloads the official build once for callers that start together, and says so', async () => {
    const { downloads, setUp } = await machine(release);
    const callers = await Promise.all([setUp(), setUp(), setUp()]);
    expect(callers.map(({ result }) => result)).toEqual(Array(3).fill('the official download'));
    expect(callers.filter(({ told }) => told.includes('Installed Electron 45.0.0 from the official'))).toHaveLength(1);
    expect(downloads).toHaveLength(1);
  });

  it.each(['HTTP_PROXY', 'ALL_PROXY'])('downloads through %s, but never from loopback', async (name) => {
    const proxy = await started(startProxy());
    const near = await machine(release);
    expect((await near.setUp({ [name]: proxy.url })).result).toBe('the official download');
    expect(proxy.asked).toEqual([]);

    const far = await machine(release);
    const { result } = await far.setUp({ [name]: proxy.url, ELECTRON_MIRROR: throughProxyOnly(far.mirrorUrl) });
    expect([result, far.downloads.length]).toEqual(['the official download', 1]);
  });

  it('takes over from a set-up that was killed', async () => {
    const { files, setUp } = await machine(release);
    files.write('.cache/tidewatch/install.lock', String(2 ** 31 - 1));
    files.write(`node_modules/electron/dist/${EXECUTABLE}`, 'half a prog');
    expect((await setUp()).result).toBe('the official download');
  });

  it('names the cause and the ways out when there is no source', async () => {
    const { result, told } = await (await machine()).setUp();
    expect(told).toMatch(/official download failed.*404/);
    expect(result).toMatch(/ELECTRON_MIRROR.*micromamba/);
  });

  it('refuses a chosen folder that holds no Electron', async () => {
    const { files, setUp } = await machine(release);
    expect((await setUp({ ELECTRON_OVERRIDE_DIST_PATH: files.dir })).result).toMatch(/holds no Electron/);
  });
});
