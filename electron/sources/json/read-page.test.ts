import { appendFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { NOON, openHome } from '../../testing/open-home';
import { transcriptText } from '../../testing/temp-home';

const conversation = { key: 'agent:main:main' };
const numbered = (n) => Array.from({ length: n }, (_, index) => `message ${index}`);
const textsOf = ({ items }) => items.flatMap((item) => item.parts?.map((part) => part.text) ?? []);
const line = (message, more = {}) => `${JSON.stringify({ type: 'message', message, ...more })}\n`;

async function homeWith(text) {
  const home = await openHome({ rows: { 'agent:main:main': { sessionId: 'live', updatedAt: NOON } } });
  const path = text === undefined ? undefined : home.files.writeTranscript('live.jsonl', text);
  return { ...home, path, page: (more = {}) => home.backend.call('transcript.page', { conversation, ...more }) };
}

describe('reading a transcript', () => {
  it('pages back from the end to the start, with nothing missed or repeated while it grows', async () => {
    const { page, path } = await homeWith(transcriptText('live', NOON, numbered(100)));
    let current = await page({ limit: 25 });
    const texts = textsOf(current);
    expect(current.later).toBeNull();
    let pages = 1;
    for (; current.earlier; pages++) {
      appendFileSync(path, line({ role: 'user', content: 'newer' }));
      current = await page({ before: current.earlier, limit: 25 });
      texts.unshift(...textsOf(current));
    }
    expect(texts).toEqual(numbered(100));
    expect(pages).toBe(4);
  });

  it('opens around one message, and pages both ways from there', async () => {
    const { page } = await homeWith(transcriptText('live', NOON, numbered(30)));
    const middle = await page({ around: (await page()).items[10].id, limit: 4 });
    expect(textsOf(middle)).toEqual(numbered(12).slice(8));
    expect(textsOf(await page({ before: middle.earlier }))).toEqual(numbered(8));
    const rest = await page({ after: middle.later });
    expect([textsOf(rest), rest.later]).toEqual([numbered(30).slice(12), null]);
  });

  it.each(['7', '999999', '-1', 'nonsense'])('gives the latest page for the stale cursor %s', async (around) => {
    const { page } = await homeWith(transcriptText('live', NOON, numbered(3)));
    expect(await page({ around })).toEqual(await page());
  });

  it('shows all 50 messages between a cut-off header, a bad line and a tail of NULs, and changes nothing', async () => {
    const lines = transcriptText('live', NOON, numbered(50)).split('\n');
    const damaged = [lines[0].slice(0, 30), ...lines.slice(1, 20), '{"type":"mess', ...lines.slice(20)].join('\n');
    const { page, files } = await homeWith(damaged + '\0'.repeat(600_000));
    const before = files.snapshot();
    const read = await page({ limit: 100 });
    expect(textsOf(read)).toEqual(numbered(50));
    expect(read.items.filter((item) => item.kind === 'damage').map((item) => item.lines)).toEqual([1, 1, 1]);
    expect(files.snapshot()).toEqual(before);
  });

  it('counts a run of damaged lines as one item', async () => {
    const { page } = await homeWith('junk\n'.repeat(500));
    expect(await page()).toMatchObject({ items: [{ kind: 'damage', lines: 500 }], earlier: null });
  });

  it('reads a file saved with a BOM and CRLF as it reads a clean one', async () => {
    const { page } = await homeWith(`\ufeff${transcriptText('live', NOON, numbered(3)).replaceAll('\n', '\r\n\r\n')}`);
    expect((await page()).items.map((item) => item.parts[0].text)).toEqual(numbered(3));
  });

  it('folds an 11 MB line and cuts a long text, and gives either whole on request', async () => {
    const [huge, long] = ['x'.repeat(11_000_000), 'y'.repeat(20_000)];
    const { page } = await homeWith(transcriptText('live', NOON, ['first', huge, long, 'last']));
    const { items } = await page();
    expect(items.map((item) => item.kind)).toEqual(['message', 'oversized', 'message', 'message']);
    expect(items[2].parts[0].cutChars).toBe(8000);
    expect(JSON.stringify(items).length).toBeLessThan(14_000);
    const whole = async ({ id }) =>
      textsOf(await page({ around: id, limit: 1, whole: true })).map((text) => text.length);
    expect([await whole(items[1]), await whole(items[2])]).toEqual([[huge.length], [long.length]]);
  });

  it('tells apart senders, machines, tools, failures and compactions, and leaves out bookkeeping', async () => {
    const { page } = await homeWith(
      [
        '{"type":"model_change","id":"a"}\n',
        line({ role: 'user', content: 'Hi', __openclaw: { senderName: 'Ana' } }),
        line({ role: 'user', content: '[OpenClaw heartbeat poll]' }),
        line({ role: 'user', content: 'Task: Mail | Job ID: 1 | Received: today' }),
        line({
          role: 'assistant',
          content: [
            { type: 'thinking', thinking: 'Hm' },
            { type: 'toolCall', name: 'read', arguments: { n: 1 } },
          ],
        }),
        line({ role: 'toolResult', toolName: 'read', content: [{ type: 'text', text: 'No file' }], isError: true }),
        line({ role: 'assistant', content: [], stopReason: 'error', errorMessage: '429 slow down' }),
        line({ role: 'assistant', model: 'delivery-mirror', content: 'Brief' }),
        '{"type":"compaction","summary":"So far","tokensBefore":900}\n',
        line({ role: 7, content: [null, { type: 'text', text: 5 }], __openclaw: 'odd' }),
      ].join(''),
    );
    expect((await page()).items).toMatchObject([
      { speaker: 'person', sender: 'Ana' },
      { speaker: 'machine' },
      { speaker: 'machine' },
      { parts: [{ kind: 'thinking' }, { kind: 'tool-call', name: 'read', text: '{\n  "n": 1\n}' }] },
      { speaker: 'tool', error: '', parts: [{ kind: 'tool-result', text: 'No file' }] },
      { speaker: 'assistant', error: '429 slow down' },
      { speaker: 'delivery' },
      { kind: 'compaction', tokensBefore: 900 },
      { kind: 'damage', lines: 1 },
    ]);
  });

  it('reads past a lock that a live process holds', async () => {
    const { page, files } = await homeWith(transcriptText('live', NOON, ['Hi']));
    files.writeTranscript('live.jsonl.lock', JSON.stringify({ pid: process.ppid }));
    expect(textsOf(await page())).toEqual(['Hi']);
  });

  it('gives an empty page for a session that has not spoken', async () => {
    const { page } = await homeWith(undefined);
    expect(await page()).toEqual({ sessionId: 'live', items: [], earlier: null, later: null });
  });

  it.each([
    ['../../../openclaw.json', 'invalid-input'],
    ['sessions.json', 'not-found'],
    ['live.trajectory.jsonl', 'not-found'],
    ['gone.jsonl', 'not-found'],
  ])('does not open %s', async (file, code) => {
    const { backend, files } = await homeWith('');
    files.writeTranscript('live.trajectory.jsonl', '{}');
    await expect(backend.call('transcript.page', { conversation: { agentId: 'main', file } })).rejects.toMatchObject({
      code,
    });
  });
});
