import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { Generation } from '../../../shared/config/schema';
import { type Installation, installOpenClaw } from './install';

const READY_TIMEOUT_MS = 300_000;

export type ScratchOptions = Readonly<{
  /** The model mock's address, ending in `/v1`. */
  modelUrl: string;
  /** By default, the release that stands for the generation. */
  version?: string;
  /** Top-level sections, which replace those of the test config. */
  config?: Record<string, unknown>;
  /** Added to the `gateway` section. */
  gateway?: Record<string, unknown>;
  env?: Record<string, string>;
  /** Added to the entry of `mock/large`. */
  largeModel?: object;
}>;

export type CommandResult = Readonly<{ code: number | null; stdout: string; stderr: string }>;

/** Below the range that the system hands out, or a window's debugger could be given it before the gateway starts. */
async function freePort(): Promise<number> {
  const port = randomInt(20_000, 30_000);
  const server = createServer().listen(port, '127.0.0.1');
  if (!(await once(server, 'listening').catch(() => false))) return freePort();
  await once(server.close(), 'close');
  return port;
}

/** A real OpenClaw with a throwaway home. It listens on loopback, and all that would reach outside is off. */
export class ScratchOpenClaw {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'tidewatch-openclaw-')));
  readonly stateDir = join(this.root, 'home', '.openclaw');
  readonly configPath = join(this.stateDir, 'openclaw.json');
  readonly token = 'scratch-gateway-token';
  readonly url: string;
  /** Give Tidewatch this `TMPDIR` too, or it cannot see the lock of a 2026.7 gateway. */
  readonly env: Readonly<Record<string, string>>;
  private gateway: { pid: number | undefined; stop: () => Promise<unknown> } | undefined;

  static async create(generation: Generation, options: ScratchOptions): Promise<ScratchOpenClaw> {
    return new ScratchOpenClaw(installOpenClaw(generation, options.version), await freePort(), options);
  }

  private constructor(
    readonly installation: Installation,
    readonly port: number,
    private readonly options: ScratchOptions,
  ) {
    this.url = `ws://127.0.0.1:${port}`;
    const switches = ['DISABLE_BONJOUR', 'NO_AUTO_UPDATE', 'NO_RESPAWN', 'SKIP_CHANNELS', 'OFFLINE'];
    this.env = {
      PATH: `${dirname(installation.node)}:/usr/bin:/bin`,
      HOME: dirname(this.stateDir),
      TMPDIR: join(this.root, 'tmp'),
      TZ: 'UTC',
      DO_NOT_TRACK: '1',
      OPENCLAW_STATE_DIR: this.stateDir,
      OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
      ...Object.fromEntries(switches.map((name) => [`OPENCLAW_${name}`, '1'])),
      ...options.env,
    };
    mkdirSync(this.stateDir, { recursive: true, mode: 0o700 });
    mkdirSync(join(this.root, 'tmp'));
    writeFileSync(this.configPath, JSON.stringify(this.testConfig(), null, 2), { mode: 0o600 });
  }

  get pid(): number | undefined {
    return this.gateway?.pid;
  }

  /** Two agents, `main` and `work`, and two models, `mock/small` and `mock/large`. */
  testConfig(): Record<string, unknown> {
    const model = (id: string, contextWindow: number): object => ({
      ...{ id, name: id, contextWindow, maxTokens: 2048 },
      cost: { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 },
      compat: { supportsUsageInStreaming: true },
    });
    const mock = {
      ...{ baseUrl: this.options.modelUrl, apiKey: 'mock-key', api: 'openai-completions' },
      models: [model('small', 64_000), { ...model('large', 200_000), ...this.options.largeModel }],
    };
    const models = { mode: 'replace', providers: { mock } };
    const defaults = { model: { primary: 'mock/small' }, heartbeat: { every: '0m' }, skipBootstrap: true };
    const byGeneration = {
      json: {
        models: { ...models, pricing: { enabled: false } },
        agents: { defaults, list: [{ id: 'main', default: true }, { id: 'work' }] },
      },
      sqlite: {
        models: { ...models, catalogRefresh: { enabled: false } },
        agents: { defaults, ownership: 'explicit', entries: { main: {}, work: {} } },
        telemetry: { enabled: false },
      },
    };
    return {
      gateway: {
        mode: 'local',
        port: this.port,
        bind: 'loopback',
        auth: { mode: 'token', token: this.token },
        ...this.options.gateway,
      },
      update: { checkOnStart: false },
      discovery: { mdns: { mode: 'off' } },
      logging: { file: join(this.root, 'gateway.jsonl') },
      browser: { enabled: false },
      cron: { enabled: false },
      plugins: { allow: ['telegram'], slots: { memory: 'none' } },
      ...byGeneration[this.installation.generation],
      ...this.options.config,
    };
  }

  /** Runs OpenClaw's own command line on this home. */
  async run(...args: string[]): Promise<CommandResult> {
    const { node, entry } = this.installation;
    const child = spawn(node, [entry, ...args], { env: this.env, cwd: this.root, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code: child.exitCode, stdout, stderr };
  }

  /** Resolves once the gateway says that it is ready. */
  async start(): Promise<void> {
    const { node, entry } = this.installation;
    const child = spawn(node, [entry, 'gateway', 'run'], { env: this.env, cwd: this.root });
    const closed = once(child, 'close');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    this.gateway = { pid: child.pid, stop: async () => child.kill('SIGTERM') && closed };

    const deadline = performance.now() + READY_TIMEOUT_MS;
    while (!(await fetch(`http://127.0.0.1:${this.port}/readyz`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null || performance.now() > deadline) {
        await this.stop();
        throw new Error(`OpenClaw ${this.installation.version} did not start:\n${output}`);
      }
      await delay(100);
    }
  }

  async stop(): Promise<void> {
    await this.gateway?.stop();
    this.gateway = undefined;
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
