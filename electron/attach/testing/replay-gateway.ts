import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type WebSocket, WebSocketServer } from 'ws';
import type { RecordingName } from './recording';
import {
  type Answer,
  changesGateway,
  handshakeName,
  RECORDED_STATE_DIR,
  type Recording,
  type RequestFrame,
  requestName,
} from './recording';

const NOT_RECORDED: Answer = { ok: false, error: { code: 'INVALID_REQUEST', message: 'not in the recording' } };

/** Every time in a story is moved, so that it seems to have just ended. */
function loadRecording(name: RecordingName, stateDir: string): Recording {
  const text = readFileSync(join(import.meta.dirname, 'recordings', `${name}.json`), 'utf8');
  const shiftMs = name === 'same-home' ? 0 : Date.now() - (JSON.parse(text) as Recording).endedAtMs;
  const moved = text.replace(/(?<![\d.-])\b1\d{12}\b/g, (time) => String(Number(time) + shiftMs));
  return JSON.parse(moved.replaceAll(RECORDED_STATE_DIR, JSON.stringify(stateDir).slice(1, -1)));
}

/**
 * Answers on loopback as a real OpenClaw did. A change is accepted only with the very parameters that the real one was
 * given, and moves the recording on to what followed.
 */
export class ReplayGateway {
  /** Every request after a handshake. */
  readonly requests: RequestFrame[] = [];
  /** Replaces the scopes that were granted. */
  scopes?: readonly string[];
  /** Replaces the one in the hello. */
  version?: string;
  /** Lets in a device that would have to be approved. */
  approved = false;
  /** Answers in the recording's place, for what a real gateway cannot be made to do on cue. */
  intercept?: (frame: RequestFrame) => Answer | undefined;
  port = 0;

  private readonly recording: Recording;
  private readonly http = createServer((_, response) => response.end('{"ok":true,"status":"live"}'));
  private readonly sockets = new WebSocketServer({ server: this.http });
  private scene = 0;

  constructor(name: RecordingName, stateDir = RECORDED_STATE_DIR) {
    this.recording = loadRecording(name, stateDir);
    this.sockets.on('connection', (socket, { url }) => this.serve(socket, url));
  }

  get url(): string {
    return `ws://127.0.0.1:${this.port}`;
  }

  /** After `stop`, on the same port. */
  async start(): Promise<this> {
    await once(this.http.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.http.address() as AddressInfo).port;
    return this;
  }

  async stop(): Promise<void> {
    for (const socket of this.sockets.clients) socket.terminate();
    this.http.closeAllConnections();
    await new Promise((resolve) => this.http.close(resolve));
  }

  /** Moves on to the next scene with this cause, and sends its events. */
  play(cause: string): Answer | undefined {
    const index = this.recording.scenes.findIndex((scene, at) => at > this.scene && scene.cause === cause);
    const scene = this.recording.scenes[index];
    if (!scene) return undefined;
    this.scene = index;
    for (const { event, payload } of scene.events) this.send(event, payload);
    return scene.answer;
  }

  send(event: string, payload: unknown): void {
    for (const socket of this.sockets.clients) socket.send(JSON.stringify({ type: 'event', event, payload }));
  }

  /** The answer of this scene, else of the nearest one before it, else after. */
  private read(request: string): Answer | undefined {
    const { scenes } = this.recording;
    const nearestFirst = [...scenes.slice(0, this.scene + 1).reverse(), ...scenes.slice(this.scene + 1)];
    return nearestFirst.flatMap(({ reads }) => reads).find((each) => each.request === request)?.answer;
  }

  private greet(path: string | undefined, frame: RequestFrame): Answer | undefined {
    const answer = this.recording.handshakes[handshakeName(this.approved ? '/' : path, frame)];
    const { scopes, version } = this;
    const changes = { ...(scopes && { auth: { role: 'operator', scopes } }), ...(version && { server: { version } }) };
    return answer?.ok ? { ...answer, payload: { ...(answer.payload as object), ...changes } } : answer;
  }

  private serve(socket: WebSocket, path: string | undefined): void {
    const send = (frame: object): void => socket.send(JSON.stringify(frame));
    send({ type: 'event', event: 'connect.challenge', payload: { nonce: randomUUID(), ts: Date.now() } });
    socket.on('message', (data) => {
      const frame: RequestFrame = JSON.parse(String(data));
      const reply = (answer = NOT_RECORDED): boolean => {
        send({ type: 'res', id: frame.id, ...answer });
        return answer.ok;
      };
      if (frame.method === 'connect') {
        if (!reply(this.greet(path, frame))) socket.close(1008);
        return;
      }
      this.requests.push(frame);
      const request = requestName(frame);
      reply(this.intercept?.(frame) ?? (changesGateway(frame) ? this.play(request) : this.read(request)));
    });
  }
}
