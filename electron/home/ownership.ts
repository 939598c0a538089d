import { existsSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { OPENCLAW_PORT } from '../../shared/attach/address';
import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { MINUTE_MS } from '../../shared/time/units';
import { isRecord } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { nodeCrypto } from '../store/crypto';
import { fileFacts, namesIn, realPath } from '../store/files';
import { beganAfter } from '../store/process-start';
import { canCompareStart, isAlive, readLockFile } from '../store/processes';
import { ownPath } from './own-file';

const PROBE_TIMEOUT_MS = 1500;
/** A Tidewatch touches its file as it begins to stop, and has the home for a while after its port has closed. */
const STOPPING_MS = MINUTE_MS;

/** Who else has the home. With anyone but `none`, we write nothing in it. */
export type HomeOwner =
  | Readonly<{ kind: 'none' }>
  | Readonly<{ kind: 'tidewatch'; pid: number; port: number; token: string; reason: Reason }>
  /** With no `port`, neither its lock nor the config says where it listens. */
  | Readonly<{ kind: 'openclaw'; port?: number; reason: Reason }>
  /** A gateway that may be this home's, or a newer OpenClaw's home with its gateway stopped. */
  | Readonly<{ kind: 'unclear' | 'stopped'; reason: Reason }>;

export type OwnerQuestion = Readonly<{
  dir: string;
  configPath: string;
  config: Config;
  env: Environment;
  /** Asks the gateway on a port for its state folder. Nothing, where it will not say. */
  askStateDir?: (port: number, question: OwnerQuestion) => Promise<string | undefined>;
}>;

export const SERVING_FILE = 'serving.json';

function lockFolderName(): string {
  return process.getuid ? `openclaw-${process.getuid()}` : 'openclaw';
}

type GatewayLock = Readonly<{ pid: number; name: string; [field: string]: unknown }>;

async function isHeld(lock: GatewayLock, path: string): Promise<boolean> {
  if (!isAlive(lock.pid, lock.startTime)) return false;
  if (canCompareStart(lock.startTime)) return true;
  // Asking the system is slow, and a port that answers spares it.
  if (isPort(lock.port) && (await isListening(lock.port))) return true;
  const modifiedAtMs = fileFacts(path)?.modifiedAtMs ?? Date.now();
  return !(await beganAfter(lock.pid, Math.max(modifiedAtMs, Date.parse(String(lock.createdAt)) || 0)));
}

async function liveLocksIn(folder: string): Promise<GatewayLock[]> {
  const live: GatewayLock[] = [];
  for (const name of namesIn(folder).filter((each) => /^gateway\.\w+\.lock$/.test(each))) {
    const path = join(folder, name);
    const fields = readLockFile(path);
    const lock = fields && { ...fields, name };
    if (lock && (await isHeld(lock, path))) live.push(lock);
  }
  return live;
}

/** 2026.7 names its lock after the config's path, and keeps it in the temp folder. Later ones keep it in the home. */
function namesHome(lock: GatewayLock, { dir, configPath }: OwnerQuestion, inHome: boolean): boolean {
  const hashes = [configPath, realPath(configPath)].map((path) =>
    nodeCrypto().createHash('sha256').update(path).digest('hex').slice(0, 8),
  );
  if (hashes.some((hash) => lock.name === `gateway.${hash}.lock`)) return true;
  const named = lock.stateDir ?? (typeof lock.configPath === 'string' && dirname(lock.configPath));
  return typeof named === 'string' ? realPath(named) === realPath(dir) : inHome;
}

function configuredPort({ config, env }: Pick<OwnerQuestion, 'config' | 'env'>): number {
  return Number(env.OPENCLAW_GATEWAY_PORT) || config.gateway?.port || OPENCLAW_PORT;
}

function isPort(port: unknown): port is number {
  return typeof port === 'number' && Number.isInteger(port) && port >= 1 && port <= 65535;
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host: '127.0.0.1', port }, () => resolve(true)).on('error', () => resolve(false));
    socket.on('connect', () => socket.destroy());
    // A suspended listener whose queue is full neither accepts nor refuses.
    socket.setTimeout(PROBE_TIMEOUT_MS, () => {
      socket.destroy();
      resolve(true);
    });
  });
}

/** Another program may have the port. One that is too busy to answer is taken for a gateway. */
async function isGateway(port: number): Promise<boolean> {
  if (!isPort(port) || !(await isListening(port))) return false;
  try {
    const response = await fetch(`http://127.0.0.1:${port}/healthz`, {
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
      redirect: 'manual',
    });
    const health: unknown = await response.json().catch(() => undefined);
    return isRecord(health) && health.ok === true;
  } catch {
    return true;
  }
}

async function findOpenClaw(question: OwnerQuestion): Promise<HomeOwner | undefined> {
  const { dir, config, askStateDir } = question;
  const outside = await liveLocksIn(join(tmpdir(), lockFolderName()));
  const lock =
    outside.find((each) => namesHome(each, question, false)) ??
    (await liveLocksIn(join(dir, 'tmp', lockFolderName()))).find((each) => namesHome(each, question, true));
  const port = Number(lock?.port) || (config.gateway && configuredPort(question));
  if (lock) return { kind: 'openclaw', port, reason: reason('home.openclawRunning', { pid: lock.pid }) };

  // A copy keeps the original's port, so an answer there is not yet proof.
  if (!port || outside.some((each) => each.port === port) || !(await isGateway(port))) return undefined;
  const stateDir = await askStateDir?.(port, question);
  if (stateDir === undefined) return { kind: 'unclear', reason: reason('home.unknownGateway', { port }) };
  if (realPath(stateDir) !== realPath(dir)) return undefined;
  return { kind: 'openclaw', port, reason: reason('home.openclawOnPort', { port }) };
}

/** `ownToken` is that of the caller's own server, if it has one. */
async function findTidewatch(dir: string, ownToken: string | undefined): Promise<HomeOwner | undefined> {
  const path = ownPath(dir, SERVING_FILE);
  const serving = existsSync(path) ? readLockFile(path) : undefined;
  if (!serving || serving.token === ownToken || serving.home !== realPath(dir)) return undefined;
  if (!isAlive(serving.pid, serving.startTime)) return undefined;
  const [pid, port] = [Number(serving.pid), Number(serving.port)];
  // Without a start time, as on macOS and Windows, the pid may since have gone to another program.
  const ageMs = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (!serving.startTime && ageMs > STOPPING_MS && !(await isListening(port))) return undefined;
  return {
    kind: 'tidewatch',
    pid,
    port,
    token: String(serving.token),
    reason: reason('home.servedElsewhere', { pid }),
  };
}

export async function findOwner(question: OwnerQuestion, ownToken?: string): Promise<HomeOwner> {
  const openclaw = await findOpenClaw(question);
  if (openclaw) return openclaw;
  if (question.config.generation === 'sqlite') return { kind: 'stopped', reason: reason('home.sqliteStopped') };
  return (await findTidewatch(question.dir, ownToken)) ?? { kind: 'none' };
}
