import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcriptText } from '../electron/testing/temp-home';
import { expect } from './support';
import { addArchive, openArchive, test } from './support/archive-home';

const line = (message) => `${JSON.stringify({ type: 'message', timestamp: new Date().toISOString(), message })}\n`;

async function openByWords(app, words) {
  await openArchive(app);
  await app.page.getByRole('searchbox', { name: 'Search all conversations' }).fill(words);
  await app.page.getByRole('region', { name: 'Search results' }).getByRole('button').first().click();
  return app.page.getByRole('region', { name: 'Conversation', exact: true });
}

test('paging back keeps the place, and lines that another program adds appear', async ({ launch, home }) => {
  const turns = Array.from({ length: 150 }, (_, index) => `Line ${index}.`);
  const path = home.writeTranscript('bo.jsonl', transcriptText('bo', Date.now() - 600_000, turns));
  const app = await launch({ home: home.dir, size: [960, 600] });
  const reader = await openByWords(app, 'Line 100.');
  await expect(reader.getByText('Line 100.')).toBeInViewport();

  const first = reader.getByRole('article').first();
  const id = await first.getAttribute('data-item');
  const topOf = (element) => element.getBoundingClientRect().top;
  const wasAt = await first.evaluate((element) => {
    element.closest('section').scrollTop = 0;
    return element.getBoundingClientRect().top;
  });
  await expect(first).not.toHaveAttribute('data-item', id);
  expect(await reader.locator(`[data-item="${id}"]`).evaluate(topOf)).toBeCloseTo(wasAt, -1);

  await app.page.getByRole('button', { name: 'Jump to latest' }).click();
  await expect(reader.getByText('Line 149.')).toBeInViewport();
  appendFileSync(path, line({ role: 'user', content: 'From outside' }));
  await expect(reader.getByText('From outside')).toBeInViewport();
});

test('Markdown is drawn, work is folded, damage is counted, and a message can do nothing', async ({ launch, home }) => {
  const text = [
    '# Plan\n\n**Bold** and `code`\n\n- [x] done\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```js\nlet a = 1;\n```',
    '<script>document.title = "ran"</script> <img src=x onerror="document.title = \'ran\'">',
    '![picture](https://example.com/a.png) [script](javascript:alert(1)) [file](file:///nothing) [page](https://example.com/)',
  ].join('\n\n');
  const file = addArchive(home, 'rich', ['Sought words']);
  appendFileSync(
    join(home.sessionsDir(), file),
    [
      line({ role: 'user', content: '[OpenClaw heartbeat poll]' }),
      line({
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Private musing' },
          { type: 'toolCall', name: 'read', arguments: {} },
        ],
      }),
      line({ role: 'toolResult', toolName: 'read', content: 'File contents' }),
      line({ role: 'assistant', content: text }),
      '{"type":"compaction","summary":"So far","tokensBefore":1200}\n{"cut\n',
      line({ role: 'user', content: `${'>'.repeat(5000)} deep`, __openclaw: { senderName: 'Tomás' } }),
      line({ role: 'assistant', content: [], stopReason: 'error', errorMessage: '429 Too many requests' }),
      line({ role: 'user', content: `${'long '.repeat(200_000)}` }),
    ].join(''),
  );
  const app = await launch({ home: home.dir, size: [1440, 900] });
  const { page } = app;
  const reader = await openByWords(app, 'sought words');
  await expect(reader.locator('strong')).toHaveText('Bold');
  await expect(reader.getByRole('table')).toBeVisible();
  for (const shown of [
    '<script>',
    'Image, not loaded',
    'Heartbeat',
    'Compacted from 1,200 tokens',
    'Tomás',
    '429 Too many',
  ])
    await expect(reader).toContainText(shown);
  await expect(page.getByText('1 line could not be read')).toBeVisible();
  await expect(reader.locator('script, img, a, [src], [href]')).toHaveCount(0);
  await app.screenshot('transcript');
  await app.expectAccessible();

  await expect(reader).not.toContainText('Private musing');
  await reader.getByRole('button', { name: 'Thinking' }).click();
  await expect(reader).toContainText('Private musing');

  for (const name of ['script', 'file', 'page']) await reader.getByText(name, { exact: true }).click();
  await expect.poll(() => app.nativeCalls()).toEqual([{ kind: 'link', detail: 'https://example.com/' }]);
  expect(page.url()).toMatch(/^tidewatch:\/\/app\//);

  await reader.getByRole('button', { name: 'Show all' }).click();
  await expect(reader).toContainText('800,000 more characters');
});

test('a header is folded under its sender’s words, and words are marked as they read', async ({ launch, home }) => {
  const header =
    'Conversation info (untrusted metadata):\n```json\n{\n  "sender_id": "111",\n  "sender": "Noor"\n}\n```';
  const file = addArchive(home, 'ferns', [`${header}\n\nwater the **ferns** today`, 'I will.']);
  const afterGap = { type: 'message', id: 'b', parentId: 'gone', message: { role: 'assistant', content: 'Done.' } };
  appendFileSync(
    join(home.sessionsDir(), file),
    [
      line({ role: 'user', content: 'Are they dry?', provenance: { kind: 'inter_session' } }),
      `${JSON.stringify(afterGap)}\n`,
      line({ role: 'usr', content: 'Thanks' }),
    ].join(''),
  );
  const app = await launch({ home: home.dir, size: [1280, 720] });
  const reader = await openByWords(app, 'the ferns today');
  const message = reader.getByRole('article').first();
  await expect(message.locator('strong')).toHaveText('ferns');
  await expect(message).toContainText(/^Noor.*water the ferns today/);
  await expect(message).not.toContainText('sender_id');
  const marked = () => app.page.evaluate(() => [...CSS.highlights.get('sought')].map(String));
  await expect.poll(marked).toEqual(['the ferns today']);
  for (const shown of ['Another session', 'A line is missing here', 'unknown speaker'])
    await expect(reader).toContainText(shown);
  await app.page.emulateMedia({ colorScheme: 'light' });
  await app.screenshot('transcript-header-light');
  await app.expectAccessible();

  await message.getByRole('button', { name: 'Message header' }).click();
  await expect(message).toContainText('"sender_id": "111"');
  await app.page.emulateMedia({ colorScheme: 'dark' });
  await app.screenshot('transcript-header-dark');
  await app.expectAccessible();
});
