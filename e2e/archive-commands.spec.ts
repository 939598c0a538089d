import type { ArchiveReport } from '../electron/cli/archive-report';
import { transcriptText } from '../electron/testing/temp-home';
import type { SearchResult } from '../shared/api/archive';
import { expect } from './support';
import { ANA, addArchive, openArchive, test } from './support/archive-home';
import { CommandLine } from './support/command-line';

const HEADED = [
  'Conversation info (untrusted metadata):',
  '```json\n{ "message_id": "7", "sender_id": "11", "sender": "Noor" }\n```\n',
  'water the ferns',
].join('\n');

test('lists earlier conversations with their causes, and restores one by the id that it printed', async ({
  home,
  sandbox,
}) => {
  const cli = new CommandLine(sandbox, home.dir);
  addArchive(home, 'stray', [HEADED, 'Will do'], 3);
  home.writeTranscript('ana.jsonl', transcriptText('ana', Date.now() - 5000, ['Is the ferry running?', 'Yes']));
  await cli.json('sessions', 'reset', ANA);

  const { conversations } = await cli.json<ArchiveReport>('sessions', 'archive');
  expect(conversations).toMatchObject([
    { sessionKey: ANA, sessionId: 'ana', opening: 'Is the ferry running?', cause: 'manual' },
    { sessionKey: ANA, sessionId: 'forgotten', cause: null, ended: 'Likely idle' },
    { sessionKey: null, sessionId: 'stray', opening: 'water the ferns', openedBy: 'Noor' },
  ]);
  expect(await cli.json('sessions', 'archive', ANA, '--limit', '1')).toEqual({
    conversations: [conversations[0]],
    totalCount: 2,
  });
  const { hits } = await cli.json<SearchResult>('sessions', 'search', 'ferns');
  expect(hits).toMatchObject([{ conversationId: conversations[2].conversationId }]);
  expect((await cli.run(['sessions', 'search', 'ferns'])).stdout).toContain('  Noor: water the ferns\n');

  const { stdout } = await cli.run(['sessions', 'archive']);
  const [, printedId] = /^(\S+) +Owner unknown .* Noor: water the ferns$/m.exec(stdout) ?? [];
  expect(await cli.json('sessions', 'restore', ANA, printedId)).toMatchObject({ sessionId: 'stray' });
  expect(home.rows()[ANA].sessionId).toBe('stray');
});

test('neither command says that there is nothing where the sessions cannot be read', async ({ home, sandbox }) => {
  const cli = new CommandLine(sandbox, home.dir);
  home.write('agents/main/agent/openclaw-agent.sqlite', Buffer.alloc(100).fill(23, 63, 64));
  const listing = await cli.run(['sessions']);
  expect(listing.status).toBe(1);
  expect(await cli.run(['sessions', 'search', 'heron'])).toEqual(listing);
  expect(await cli.run(['sessions', 'archive'])).toEqual(listing);
});

test("the Archive and its search name who spoke, and show none of a message's header", async ({ launch, home }) => {
  addArchive(home, 'stray', [HEADED, 'Will do'], 3);
  const app = await launch({ home: home.dir });
  const { page } = app;
  await openArchive(app);
  const opening = page.getByRole('button', { name: /^Noor ?: water the ferns/ });
  await opening.click();
  await expect(
    page.getByRole('region', { name: 'Conversation', exact: true }).getByText('water the ferns'),
  ).toBeVisible();
  await page.getByRole('searchbox').fill('ferns');
  await expect(page.getByRole('region', { name: 'Search results' }).getByRole('button')).toContainText(
    'Noor: water the ferns',
  );
  await expect(page.getByText('sender_id')).toBeHidden();
});
