import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { asRead } from '../../shared/search/as-read';
import { archiveName } from '../../shared/sessions/file-names';
import { candidateLines } from '../sources/json/candidate-lines';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const ANA = 'agent:main:telegram:direct:1';
const asciiOnly = (json) =>
  json.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0').toUpperCase()}`);

async function homeSaying(turns, write = (text) => text) {
  const home = await openHome({ rows: { [ANA]: { sessionId: 'live' } } });
  const path = home.files.writeTranscript('live.jsonl', write(transcriptText('live', NOON, turns)));
  const search = (text, more) => home.backend.call('search.run', { text, ...more });
  const matches = async (text) => (await search(text)).hits.map(({ snippet, match }) => snippet.slice(...match));
  return { ...home, path, search, matches };
}

describe('search', () => {
  it.each([
    ['a torn line', (text) => text.slice(0, -6), 1],
    ['carriage returns alone', (text) => text.replaceAll('\n', '\r'), 0],
  ])('says so when the text is in %s', async (_, write, hits) => {
    const { search } = await homeSaying(['a kayak', 'the blue kayak'], write);
    expect(await search('kayak')).toMatchObject({
      hits: { length: hits },
      problems: [{ code: 'search.inDamagedLine' }],
    });
    expect((await search('canoe')).problems).toEqual([]);
  });

  it.each(['LIGHTHOUSE', '灯塔看守'])(
    'finds %s once in each kind of transcript, and never in a trajectory',
    async (text) => {
      const { files, backend } = await openHome({
        rows: {
          [ANA]: { sessionId: 'live', usageFamilySessionIds: ['reset'] },
          'agent:desk:main': { sessionId: 'desk' },
        },
      });
      const turns = Array.from({ length: 120 }, (_, index) =>
        index === 30 ? 'The lighthouse, 灯塔看守人' : `Other ${index}`,
      );
      const names = [
        'live.jsonl',
        archiveName('reset.jsonl', 'reset', NOON),
        archiveName('deleted.jsonl', 'deleted', NOON),
        'stray.jsonl',
      ];
      for (const name of [...names, 'live.trajectory.jsonl', archiveName('live.trajectory.jsonl', 'deleted', NOON)]) {
        files.writeTranscript(name, transcriptText(name, NOON, turns));
      }
      files.writeTranscript('desk.jsonl', transcriptText('desk', NOON, turns), 'desk');

      const { hits } = await backend.call('search.run', { text });
      expect(hits.map((hit) => `${hit.sessionId} ${hit.sessionKey}`).sort()).toEqual([
        'deleted null',
        'desk agent:desk:main',
        `live ${ANA}`,
        `reset ${ANA}`,
        'stray null',
      ]);
      for (const { agentId, file, sessionKey, itemId } of hits) {
        const conversation = file ? { agentId, file } : { key: sessionKey };
        const { items } = await backend.call('transcript.page', { conversation, around: itemId });
        expect(items.find((item) => item.id === itemId).parts[0].text).toBe(turns[30]);
      }
      expect((await backend.call('search.run', { text, agentId: 'desk' })).hits).toHaveLength(1);
    },
  );

  describe.each([
    ['as UTF-8', (text) => text],
    ['with escapes', (text) => asciiOnly(text).replaceAll('/', '\\/')],
  ])('in a file written %s', (_, write) => {
    it.each([
      ['привет', 'ПРИВЕТ'],
      ['ΟΔΟΣ', 'οδος'],
      ['istanbul', 'İSTANBUL'],
      ['IŞIK', 'ışık'],
      ['STRASSE', 'Straße'],
      ['straße', 'STRASSE'],
      ['CAFÉ', 'cafe\u0301'],
      ['cafe\u0301', 'Café'],
      ['한국어', '한국어'],
      ['مرحبا', 'مرحبا'],
      ['🥟', '🥟'],
      ['said "no"', 'said "NO"'],
      ['C:\\new\\u0041', 'c:\\new\\u0041'],
      ['and/or', 'And/Or'],
      ['(a+b)*[c]$', '(A+B)*[C]$'],
    ])('%s finds %s', async (text, written) => {
      const { matches } = await homeSaying([`Before ${written} after`, 'Nothing'], write);
      expect(await matches(text)).toEqual([written]);
    });
  });

  it.each(['a.c', '.*', 'assistant', 'parentId', '00000001', 'nnext'])(
    'takes %s literally, and only in what was said',
    async (text) => {
      const { matches } = await homeSaying(['abc', 'line\nnext']);
      expect(await matches(text)).toEqual([]);
    },
  );

  it('finds any stretch of any text', async () => {
    const { files, search } = await homeSaying([]);
    const letters = fc.array(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }), {
      minLength: 1,
      maxLength: 40,
    });
    const property = fc.asyncProperty(letters, fc.nat(39), fc.boolean(), async (all, from, escaped) => {
      const text = all
        .slice(from % all.length)
        .join('')
        .trim();
      fc.pre(text !== '');
      const json = transcriptText('live', NOON, [all.join('')]);
      files.writeTranscript('live.jsonl', escaped ? asciiOnly(json) : json);
      expect((await search(text)).hits).toHaveLength(1);
    });
    await fc.assert(property, { seed: 4, numRuns: 150 });
  });

  it('finds any stretch of any Markdown, as it is written and as it reads', async () => {
    const { files, search } = await homeSaying([]);
    const pieces = [...'abnSßé鹭Ж*_`[]()\\ \n\t\u00a0\'’"“', '**', '~~', '](https://a.example/b)', 'blue heron'];
    const markdown = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 40, size: 'max' });
    const stretch = fc.tuple(fc.nat(39), fc.integer({ min: 1, max: 60 }));
    const property = fc.asyncProperty(markdown, stretch, fc.boolean(), async (all, [from, length], escaped) => {
      const written = all.join('');
      const json = transcriptText('live', NOON, [written]);
      files.writeTranscript('live.jsonl', escaped ? asciiOnly(json) : json);
      for (const whole of [written, asRead(written)]) {
        const text = whole.slice(from % whole.length).slice(0, length);
        if (text.trim()) expect((await search(text)).hits, JSON.stringify(text)).toHaveLength(1);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it('misses nothing across the edges of its reads, or in a line of many megabytes', async () => {
    const turns = Array.from({ length: 3000 }, (_, index) => `${'…'.repeat(index % 700)} needle`);
    turns[1500] = `${'x'.repeat(5_000_000)} needle`;
    const { search } = await homeSaying(turns, (text) => text.trimEnd());
    const { hits, limited } = await search('needle', { limit: 3000 });
    expect([new Set(hits.map((hit) => hit.itemId)).size, limited]).toEqual([3000, false]);
  });

  it('reports a line over its limit, and goes on after it', async () => {
    const { files } = await homeSaying([]);
    const text = `one hit\n${'hit '.repeat(100)}\nmiss\ntwo hit`;
    const scan = {
      patterns: [{ pattern: /hit/g, needsOneOf: ['h'] }],
      buffer: Buffer.alloc(4),
      maxLineBytes: 32,
    };
    const lines = [];
    for (const line of candidateLines(files.write('lines', text), text.length, scan))
      lines.push([line.start, line.text]);
    expect(lines).toEqual([
      [0, 'one hit'],
      [8, null],
      [text.indexOf('two'), 'two hit'],
    ]);
  });

  it.each([{ limit: 2 }, { perConversation: 2 }])('says when %j left matches out', async (limits) => {
    const { search } = await homeSaying(['hit', 'hit', 'hit']);
    expect(await search('hit', limits)).toMatchObject({ hits: [{}, {}], limited: true });
  });

  it('streams to its end, and falls silent once cancelled', async () => {
    const { backend } = await homeSaying(['hit', 'hit']);
    const steps = [];
    backend.subscribe(({ name, payload }) => name === 'search.progress' && steps.push(payload));
    await backend.call('search.start', { searchId: 'dropped', text: 'hit' });
    await backend.call('search.cancel', { searchId: 'dropped' });
    await backend.call('search.start', { searchId: 'kept', text: 'hit' });
    await vi.waitFor(() => expect(steps.at(-1)).toMatchObject({ done: true, fraction: 1 }), 10_000);
    expect(steps.flatMap((step) => step.hits)).toHaveLength(2);
    expect(new Set(steps.map((step) => step.searchId))).toEqual(new Set(['kept']));
  });
});
