import { type TempHome, transcriptText } from '../../electron/testing/temp-home';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS } from '../../shared/time/units';
import type { App } from '.';
import { test as base, chatRow } from './small-home';

export const ANA = 'agent:main:telegram:direct:ana';
export const PHRASE = 'The spare key is under the blue heron';

/** Adds an archive that ended some days ago, and gives its name. */
export function addArchive(home: TempHome, id: string, turns: readonly string[], daysAgo = 1): string {
  const endedAt = Date.now() - daysAgo * DAY_MS;
  const file = archiveName(`${id}.jsonl`, 'reset', endedAt);
  home.writeTranscript(file, transcriptText(id, endedAt - DAY_MS, turns));
  return file;
}

export async function openArchive({ page }: App): Promise<void> {
  await page.getByRole('navigation').getByText('Archive').click();
  await page.getByRole('searchbox', { name: 'Search all conversations' }).waitFor();
}

/** Adds `home`, where Ana's chat has forgotten a long conversation with the phrase deep inside it. */
export const test = base.extend<{ home: TempHome }>({
  async home({ homeWith }, use) {
    const home = homeWith(chatRow('Ana', 1, { usageFamilySessionIds: ['forgotten', 'ana'] }), chatRow('Bo'));
    const turns = Array.from({ length: 200 }, (_, index) => (index === 70 ? PHRASE : `Small talk ${index}`));
    addArchive(home, 'forgotten', turns);
    await use(home);
  },
});
