import type { Generation } from '../../../shared/config/schema';

/** Stand in a recording for what belonged to the machine that made it. */
export const RECORDED_STATE_DIR = '/home/user/.openclaw';
export const RECORDED_TOKEN = 'scratch-gateway-token';

/** Paths at which the recorder made a client look like another machine's, and like one of a later protocol. */
export const AS_REMOTE = '/as-remote';
export const AS_FUTURE = '/as-future';

/** The story as each generation told it, or the reads of the home that every source must read alike. */
export type RecordingName = Generation | 'same-home';

export type Answer = Readonly<{ ok: boolean; payload?: unknown; error?: unknown }>;
export type Exchange = Readonly<{ request: string; answer: Answer }>;

/** The gateway between two changes. `cause` is the request that changed it, or a name for something done to it. */
export type Scene = {
  cause: string;
  answer?: Answer;
  events: { event: string; payload: unknown }[];
  reads: Exchange[];
};

export type Recording = { version: string; endedAtMs: number; handshakes: Record<string, Answer>; scenes: Scene[] };

export type RequestFrame = Readonly<{
  id: string;
  method: string;
  params: Readonly<{ auth?: { token?: string }; [name: string]: unknown }>;
}>;

export function requestName({ method, params }: RequestFrame): string {
  return `${method} ${JSON.stringify(params)}`;
}

export function changesGateway({ method }: RequestFrame): boolean {
  return /\.(patch|reset|delete|compact|cleanup|send|create|set|apply)$/.test(method);
}

export function handshakeName(path: string | undefined, { params }: RequestFrame): string {
  const token = params.auth?.token;
  return `${path} ${token === RECORDED_TOKEN ? 'right' : token ? 'wrong' : 'no'} token`;
}
