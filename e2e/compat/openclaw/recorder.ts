import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { WebSocket, WebSocketServer } from 'ws';
import {
  type Answer,
  AS_FUTURE,
  AS_REMOTE,
  changesGateway,
  handshakeName,
  RECORDED_STATE_DIR,
  type Recording,
  type RecordingName,
  type RequestFrame,
  requestName,
  type Scene,
} from '../../../electron/attach/testing/recording';
import type { ScratchOpenClaw } from './scratch';

const RECORDINGS = join(import.meta.dirname, '../../../electron/attach/testing/recordings');

/** Secrets, facts of the machine, OpenClaw's prose, and bulk that Tidewatch never reads. */
const LEFT_OUT = new Set([
  ...['deviceToken', 'recoveryScope', 'pluginSurfaceUrls', 'presence', 'health', 'summary', 'remediationHint'],
  ...['raw', 'parsed', 'sourceConfig', 'resolved', 'runtimeConfig', 'sentinel', 'skills', 'skillsSnapshot'],
  ...['systemPromptReport', 'sessionInfo', 'metadata', 'thinkingLevels', 'thinkingOptions', 'agentRuntime'],
  ...['contextBudgetStatus', 'placement', 'capabilities', 'controlUiWidgetKinds', 'aggregates', 'totals'],
  ...['deltaCursor', 'transcriptPosition', 'owner', 'createdActor', 'compactionCheckpoints', 'schemaHash'],
]);

function trimmed(name: string, value: unknown): unknown {
  if (LEFT_OUT.has(name)) return undefined;
  if (!Array.isArray(value)) return value;
  if (name === 'jobs') return value.map((job) => ({ ...job, payload: undefined }));
  if (name === 'lines') return value.map((line) => JSON.stringify({ time: JSON.parse(line).time }));
  return name === 'methods' ? value.filter((method) => /^(sessions|chat|config)\.\w+$/.test(method)) : value;
}

/** Stands between Tidewatch and a real gateway, and notes what they say. */
export class Recorder {
  readonly methodsCalled: string[] = [];
  private readonly server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  private readonly handshakes: Recording['handshakes'] = {};
  private scene: Scene = { cause: 'start', events: [], reads: [] };
  private readonly scenes = [this.scene];

  private constructor(private readonly openclaw: ScratchOpenClaw) {
    this.server.on('connection', (client, { url }) => this.relay(client, url));
  }

  static async start(openclaw: ScratchOpenClaw): Promise<Recorder> {
    const recorder = new Recorder(openclaw);
    await once(recorder.server, 'listening');
    return recorder;
  }

  get url(): string {
    return `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  beginScene(cause: string): void {
    this.scene = { cause, events: [], reads: [] };
    this.scenes.push(this.scene);
  }

  /** One exchange a line, so that a new recording gives a readable diff. */
  save(name: RecordingName = this.openclaw.installation.generation): void {
    const { installation, stateDir, root } = this.openclaw;
    const { handshakes, scenes } = this;
    const recording: Recording = { version: installation.version, endedAtMs: Date.now(), handshakes, scenes };
    const text = JSON.stringify(recording, trimmed)
      .replaceAll(stateDir, RECORDED_STATE_DIR)
      .replaceAll(root, '/scratch')
      .replace(/\{"(request|cause)":/g, '\n$&');
    writeFileSync(join(RECORDINGS, `${name}.json`), `${text}\n`);
  }

  close(): void {
    for (const client of this.server.clients) client.terminate();
    this.server.close();
  }

  private relay(client: WebSocket, path: string | undefined): void {
    // A forwarded request is not taken for one from the gateway's own machine.
    const headers = path === AS_REMOTE ? { 'x-forwarded-for': '192.0.2.1' } : {};
    const gateway = new WebSocket(this.openclaw.url, { headers });
    const waiting = new Map<string, (answer: Answer) => void>();
    gateway.on('close', () => client.close()).on('error', () => client.terminate());
    client.on('close', () => gateway.close());

    client.on('message', (data) => {
      const frame: RequestFrame = JSON.parse(String(data));
      waiting.set(frame.id, this.noteRequest(frame, path));
      const protocol = path === AS_FUTURE && { minProtocol: 99, maxProtocol: 99 };
      gateway.send(JSON.stringify({ ...frame, params: { ...frame.params, ...protocol } }));
    });
    gateway.on('message', (data) => {
      const { id, ok, payload, error, event = '' } = JSON.parse(String(data));
      waiting.get(id)?.({ ok, payload, error });
      if (/^(sessions?|config)\./.test(event)) {
        const { sessionKey, agentId, phase, reason } = payload;
        this.scene.events.push({ event, payload: { sessionKey, agentId, phase, reason } });
      }
      client.send(String(data));
    });
  }

  private noteRequest(frame: RequestFrame, path: string | undefined): (answer: Answer) => void {
    if (frame.method === 'connect') return (answer) => (this.handshakes[handshakeName(path, frame)] = answer);
    this.methodsCalled.push(frame.method);
    const request = requestName(frame);
    if (changesGateway(frame)) this.beginScene(request);
    const { scene } = this;
    if (changesGateway(frame)) return (answer) => (scene.answer = answer);
    // The last answer of a scene is the settled one.
    return (answer) => (scene.reads = [...scene.reads.filter((each) => each.request !== request), { request, answer }]);
  }
}
