import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SUMMARY_SYSTEM_PROMPT } from '../../shared/chat/compaction';
import { roughTokens } from '../../shared/context/breakdown';
import { messageText } from '../../shared/transcript/entry';

const WORD_PAUSE_MS = 25;
const STAND_IN_REPLY =
  'This is the demo, so no real model is answering. Your message went through the real gateway all the same: ' +
  'it is in the transcript, and the context has grown. Try **/status**, or **/new**.';
const STAND_IN_SUMMARY = 'The earlier turns settled the plan, the budget and the dates. Nothing is left open.';

export type ScriptedReply = Readonly<{ text: string; promptTokens: number }>;
export type DemoModel = Readonly<{ url: string; script: ScriptedReply[]; close(): void }>;

type ChatRequest = Readonly<{ messages: readonly { content: unknown }[] }>;

/** A stand-in for a model, on loopback. It gives the script's replies first, and a stock one after that. */
export async function startDemoModel(): Promise<DemoModel> {
  const script: ScriptedReply[] = [];
  /** Scripted turns claim more tokens than their text has. What a conversation claimed is kept by its first line. */
  const padding = new Map<string | undefined, number>();

  async function reply({ messages }: ChatRequest, response: ServerResponse): Promise<void> {
    const texts = messages.map(messageText);
    const scripted = script.shift();
    const counted = roughTokens(texts.join('').length);
    if (scripted) padding.set(texts[1], Math.max(0, scripted.promptTokens - counted));
    const text = scripted?.text ?? (texts[0] === SUMMARY_SYSTEM_PROMPT ? STAND_IN_SUMMARY : STAND_IN_REPLY);
    const send = (frame: object): boolean => response.write(`data: ${JSON.stringify(frame)}\n\n`);

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const content of scripted ? [text] : text.split(/(?<= )/)) {
      send({ choices: [{ index: 0, delta: { content } }] });
      if (!scripted) await sleep(WORD_PAUSE_MS);
    }
    const usage = {
      prompt_tokens: counted + (padding.get(texts[1]) ?? 0),
      completion_tokens: roughTokens(text.length),
    };
    send({ choices: [{ index: 0, delta: {}, finish_reason: 'stop' }], usage });
    response.end('data: [DONE]\n\n');
  }

  const server = createServer((request, response) => {
    // It also stands in for the bridge of the demo's HTTP channel, which takes any reply.
    if (request.url?.endsWith('/bridge')) return void response.end();
    if (request.method !== 'POST') return void response.writeHead(404).end();
    json(request)
      .then((body) => reply(body as ChatRequest, response))
      .catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, script, close };
}
