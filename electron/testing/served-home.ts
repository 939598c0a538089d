import type { Backend } from '../../shared/api';
import type { TurnOutcome } from '../../shared/api/chat';
import { messageText } from '../../shared/transcript/entry';
import { type ModelServer, startModelServer } from './model-server';
import { backendOn, TestClock, tempHome } from './open-home';
import { started } from './started';
import type { HomeLayout, TempHome } from './temp-home';

export const TOKEN = 'test-token';

export type ServedHome = Readonly<{
  files: TempHome;
  clock: TestClock;
  backend: Backend;
  model: ModelServer;
  url: string;
  post(path: string, body: unknown, headers?: Record<string, string>): Promise<Response>;
  /** By default, a Telegram DM from 48100. */
  send(text: string, fields?: object): Promise<TurnOutcome>;
  /** What was said in a transcript or an archive of the main agent. */
  said(sessionId: string): string[];
}>;

export type ServedLayout = Omit<HomeLayout, 'config'> & Readonly<{ config?: object; agentDefaults?: object }>;

/** A home that is being served, with a model behind it and a clock that the test moves. */
export async function serveHome({ config, agentDefaults, ...layout }: ServedLayout = {}): Promise<ServedHome> {
  const model = await started(startModelServer());
  const agents = { defaults: { ...model.config.agents.defaults, ...agentDefaults } };
  const files = tempHome({ ...layout, config: { ...model.config, agents, ...config } });
  const clock = new TestClock();
  const backend = await backendOn(files, { clock, env: { TIDEWATCH_TOKEN: TOKEN } });
  const url = `http://127.0.0.1:${(await backend.call('serve.set', { on: true, port: 0 }))?.port}`;

  const post: ServedHome['post'] = (path, body, headers = { authorization: `Bearer ${TOKEN}` }) =>
    fetch(url + path, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
  const send: ServedHome['send'] = async (text, fields) =>
    (await post('/v1/messages', { channel: 'telegram', chatType: 'direct', peerId: '48100', text, ...fields })).json();
  const said: ServedHome['said'] = (sessionId) =>
    files
      .entries(files.fileNames().find((name) => name.startsWith(sessionId)) ?? '')
      .flatMap(({ message }) => (message ? [messageText(message)] : []));
  return { files, clock, backend, model, url, post, send, said };
}
