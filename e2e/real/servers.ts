import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cacheDir } from '../../electron/runtime/machine.js';
import { serveJson } from '../../electron/testing/loopback';
import { installPackage } from '../compat/openclaw/install';
import { test as base, expect, type Sandbox } from '../support';
import { tinyModel } from './tiny-model';

const PROGRAMS = {
  llama: { spec: 'llama.cpp=9222=cpu*', program: 'llama-server' },
  ollama: { spec: 'ollama=0.24.0=cpu*', program: 'ollama' },
};
const EMULATOR = ['telegram-test-api', '4.2.1'] as const;
const BOT_TOKEN = '666:emulated';

/** `modelId` is the name that it lists its one model under. */
export type RealServer = Readonly<{ url: string; modelId: string; stop(): Promise<void> }>;
type ServerOptions = Readonly<{ window?: number; port?: number }>;

export type Emulator = Readonly<{
  url: string;
  token: string;
  /** Ada writes to the bot. */
  write(text: string): Promise<void>;
  /** All that the bot has sent. */
  sent(): { text: string; entities?: object[] }[];
}>;

/** Into a cache outside the checkout, once. */
function installed({ spec, program }: (typeof PROGRAMS)[keyof typeof PROGRAMS]): string {
  const prefix = join(cacheDir(), spec.split('=').slice(0, 2).join('-'));
  const finished = join(prefix, 'installed');
  if (!existsSync(finished)) {
    console.error(`Installing ${spec} into ${prefix}`);
    try {
      execFileSync('micromamba', [
        'create',
        '-y',
        '-q',
        '-p',
        prefix,
        '--override-channels',
        '-c',
        'conda-forge',
        spec,
      ]);
    } catch (cause) {
      throw new Error(`${spec} could not be installed from conda-forge. That takes micromamba.`, { cause });
    }
    writeFileSync(finished, '');
  }
  return join(prefix, 'bin', program);
}

async function freePort(): Promise<number> {
  const { url, close } = await serveJson(() => {});
  await close();
  return Number(new URL(url).port);
}

async function serve(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  readyUrl: string,
): Promise<() => Promise<void>> {
  const server = spawn(program, args, { env, stdio: 'ignore' });
  const ended = once(server, 'exit');
  const stop = async (): Promise<void> => {
    server.kill();
    await ended;
  };
  const isReady = (): Promise<boolean> =>
    fetch(readyUrl).then(
      ({ ok }) => ok,
      () => false,
    );
  await expect
    .poll(isReady)
    .toBe(true)
    .catch((error) => stop().then(() => Promise.reject(error)));
  return stop;
}

function modelFile({ dir }: Sandbox): string {
  const file = join(dir, 'tiny.gguf');
  writeFileSync(file, tinyModel());
  return file;
}

async function startLlama(sandbox: Sandbox, { window = 4096, port }: ServerOptions): Promise<RealServer> {
  const chosen = port ?? (await freePort());
  const url = `http://127.0.0.1:${chosen}`;
  const args = [
    '-m',
    modelFile(sandbox),
    ...`--host 127.0.0.1 --port ${chosen} -c ${window} -np 1 -t 1 --offline --no-webui`.split(' '),
  ];
  return {
    url,
    modelId: 'tiny.gguf',
    stop: await serve(installed(PROGRAMS.llama), args, sandbox.env, `${url}/health`),
  };
}

/** With no `window` it chooses its own, which without a graphics card is 4,096. */
async function startOllama(sandbox: Sandbox, { window, port }: ServerOptions): Promise<RealServer> {
  const host = `127.0.0.1:${port ?? (await freePort())}`;
  const env = { ...sandbox.env, OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1', OLLAMA_CONTEXT_LENGTH: window?.toString() };
  const program = installed(PROGRAMS.ollama);
  const stop = await serve(program, ['serve'], env, `http://${host}/api/version`);
  const recipe = join(sandbox.dir, 'Modelfile');
  const template = '{{ range .Messages }}[{{ .Role }}]{{ .Content }}\n{{ end }}[assistant]';
  writeFileSync(recipe, `FROM ${modelFile(sandbox)}\nTEMPLATE """${template}"""\n`);
  execFileSync(program, ['create', 'tiny', '-f', recipe], { env, stdio: 'ignore' });
  return { url: `http://${host}`, modelId: 'tiny:latest', stop };
}

type Fixtures = {
  start(kind: 'Ollama' | 'llama.cpp', options?: ServerOptions): Promise<RealServer>;
  emulator: Emulator;
};

export const test = base.extend<Fixtures>({
  async start({ sandbox }, use) {
    const servers: RealServer[] = [];
    await use(async (kind, options = {}) => {
      const server = await (kind === 'Ollama' ? startOllama : startLlama)(sandbox, options);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map(({ stop }) => stop()));
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async emulator({}, use) {
    const TelegramServer = createRequire(import.meta.url)(installPackage(...EMULATOR));
    const server = new TelegramServer({ host: '127.0.0.1', port: await freePort(), storeTimeout: 3600 });
    await server.start();
    const ada = server.getClient(BOT_TOKEN, { userId: 11, chatId: 11, firstName: 'Ada' });
    await use({
      url: server.config.apiURL,
      token: BOT_TOKEN,
      write: (text) => ada.sendMessage(ada.makeMessage(text)),
      sent: () => server.storage.botMessages.map(({ message }: { message: object }) => message),
    });
    await server.stop();
  },
});
