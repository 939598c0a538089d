import { afterAll, describe } from 'vitest';
import { parseEntry } from '../../../shared/transcript/entry';
import { openBackend } from '../../backend/open';
import { TempHome } from '../../testing/temp-home';
import { readsAlike } from '../testing/reads-alike';
import { SAME_HOME_CONFIG, sameHomeFiles } from '../testing/same-home';
import { AgentDatabase } from './testing/agent-database';

describe.each(['2026.9', '2026.8'] as const)('from the databases of %s', (release) => {
  const home = new TempHome({ config: SAME_HOME_CONFIG });
  afterAll(() => home.remove());
  readsAlike(async (clock) => {
    const files = sameHomeFiles();
    for (const agentId of ['main', 'work']) {
      const database = await AgentDatabase.open(home.dir, agentId, release);
      const fileOf = (name) => files[`agents/${agentId}/sessions/${name}`];
      for (const [key, row] of Object.entries(JSON.parse(fileOf('sessions.json')))) {
        await database.session(key, row, fileOf(`${row.sessionId}.jsonl`).trim().split('\n').slice(1).map(parseEntry));
      }
      await database.stop();
    }
    return openBackend({ stateDir: home.dir, env: { OPENCLAW_HOME: home.dir }, clock });
  });
});
