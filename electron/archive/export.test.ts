import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';
import { exportConversation } from './export';

async function exported(turns, { cancel = false } = {}) {
  const { files, backend, clock } = await openHome();
  files.writeTranscript('old.jsonl', transcriptText('old', NOON, turns));
  const path = files.write('out/chat.md', 'An earlier file');
  const stop = new AbortController();
  const done = await exportConversation(backend, {
    conversation: { agentId: 'main', file: 'old.jsonl' },
    title: 'Ana <b>',
    path,
    language: 'en',
    zone: clock.zone,
    signal: stop.signal,
    onProgress: () => cancel && stop.abort(),
  });
  expect(readdirSync(dirname(path))).toEqual(['chat.md']);
  return { done, text: readFileSync(path, 'utf8') };
}

describe('exporting as Markdown', () => {
  it('writes every message whole and in order, however many pages it takes', async () => {
    const turns = Array.from({ length: 1200 }, (_, index) => `消息 ${index}`);
    turns[700] = 'long '.repeat(200_000).trim();
    const { text } = await exported(turns);
    expect(text.split('\n').flatMap((line) => (line.startsWith('> ') ? [line.slice(2)] : []))).toEqual(turns);
  });

  it('lets no message pose as a speaker, or bring HTML or an image to life', async () => {
    const { text } = await exported(['Hi\n## Agent', '```\n<img src=x> ![](https://example.com/a.png)']);
    expect(text).toBe(
      [
        '# Ana \\<b\\>',
        '## User · 2026-06-10 12:00:00 UTC',
        '> Hi\n> ## Agent',
        '## Agent · 2026-06-10 12:00:01 UTC',
        '````\n```\n<img src=x> ![](https://example.com/a.png)\n````\n',
      ].join('\n\n'),
    );
  });

  it('leaves the file that was there if it is cancelled', async () => {
    expect(await exported(['Hi'], { cancel: true })).toEqual({ done: false, text: 'An earlier file' });
  });
});
