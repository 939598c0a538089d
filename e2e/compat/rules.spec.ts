import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { editConfigFiles } from '../../shared/config/edit/files';
import { parseConfig } from '../../shared/config/schema';
import { draftConfig } from '../../shared/draft/config';
import { expect, test } from '../support';
import { ScratchOpenClaw } from './openclaw/scratch';

const editsOf = (changes: object) =>
  Object.entries(changes).map(([path, value]) => ({ path: ['session', ...path.split('.')], value }));

/** Every field that the forms can set, in both generations. */
const EVERY_FIELD = {
  dmScope: 'per-peer',
  'identityLinks.Tomás 林': ['telegram:111', 'discord:222'],
  'reset.atHour': 6,
  'reset.idleMinutes': 240,
  'resetByType.direct': { mode: 'daily' },
  'resetByType.group': { mode: 'idle', idleMinutes: 30 },
  'resetByType.thread': { mode: 'idle' },
  'resetByChannel.discord': { mode: 'daily', atHour: 0, idleMinutes: 5 },
  maintenance: {
    ...{ mode: 'warn', pruneAfter: '1h30m', maxEntries: 40 },
    ...{ resetArchiveRetention: false, maxDiskBytes: '1.5GB', highWaterBytes: '900mb' },
  },
};

let openclaw: ScratchOpenClaw;
let model: ModelServer;
test.beforeEach(async () => {
  model = await startModelServer();
});
test.afterEach(() => Promise.all([openclaw.dispose(), model.close()]));

async function sessionAsOpenClawReadsIt() {
  const validation = await openclaw.run('config', 'validate');
  expect(validation.code, validation.stdout + validation.stderr).toBe(0);
  return JSON.parse((await openclaw.run('config', 'get', 'session', '--json')).stdout);
}

test('OpenClaw 2026.7 reads what Rules saved among comments, a variable and an include', async ({ launch }) => {
  const env = { FRIEND: 'telegram:7' };
  openclaw = await ScratchOpenClaw.create('json', {
    modelUrl: model.url,
    env,
    config: { session: { $include: './session.json5' } },
  });
  const included = join(openclaw.stateDir, 'session.json5');
  writeFileSync(
    included,
    `\uFEFF{\r\n  // dawn\r\n  reset: { atHour: 4 },\r\n  identityLinks: { bo: ['\${FRIEND}'] }\r\n}\r\n`,
  );

  const app = await launch({ home: openclaw.stateDir, env });
  const edits = editsOf({ ...EVERY_FIELD, 'identityLinks.bo': ['telegram:7', 'discord:8'] });
  await app.call('rules.save', { edits, ...(await app.call('rules.diff', { edits })) });

  expect(readFileSync(included, 'utf8')).toMatch(/\/\/ dawn.*\$\{FRIEND\}', 'discord:8'/s);
  expect(await sessionAsOpenClawReadsIt()).toMatchObject((await app.call('rules.read', {})).session);
});

test('OpenClaw 2026.9 accepts every field that Rules offers it', async () => {
  openclaw = await ScratchOpenClaw.create('sqlite', { modelUrl: model.url });
  const edits = editsOf({ ...EVERY_FIELD, 'reset.mode': 'none', 'maintenance.maxDiskBytes': false });
  const text = readFileSync(openclaw.configPath, 'utf8');
  const { session } = draftConfig(parseConfig(JSON.parse(text), 'sqlite'), edits);
  const [{ after }] = editConfigFiles(
    { file: openclaw.configPath, text, env: {}, read: () => ({ file: '', text: '' }) },
    edits,
  ).files;
  writeFileSync(openclaw.configPath, after);
  expect(await sessionAsOpenClawReadsIt()).toMatchObject(session ?? {});
});

test("the audit agrees with OpenClaw 2026.7's on the checks that both have, and its fixes satisfy both", async ({
  launch,
}) => {
  const telegram = { botToken: '1:example', apiRoot: model.url, dmPolicy: 'open', allowFrom: ['*', '1', '2'] };
  openclaw = await ScratchOpenClaw.create('json', { modelUrl: model.url, config: { channels: { telegram } } });
  chmodSync(openclaw.stateDir, 0o755);
  chmodSync(openclaw.configPath, 0o644);
  const inCommon = (findings: readonly { checkId: string; severity: string }[]) =>
    findings
      .filter(({ checkId }) => /^fs\.(state_dir|config)\.|^channels\.telegram\.dm\./.test(checkId))
      .map(({ checkId, severity }) => `${severity} ${checkId}`)
      .sort();
  const theirs = async () => inCommon(JSON.parse((await openclaw.run('security', 'audit', '--json')).stdout).findings);

  const app = await launch({ home: openclaw.stateDir });
  const { findings } = await app.call('health.audit', {});
  expect(inCommon(findings)).toHaveLength(4);
  expect(inCommon(findings)).toEqual(await theirs());

  for (const { id, fix } of findings) {
    if (fix.kind === 'rules') await app.call('rules.save', { ...fix, ...(await app.call('rules.diff', fix)) });
    else await app.call('health.repair', { id, ...(await app.call('health.previewRepair', { id })) });
  }
  expect(await sessionAsOpenClawReadsIt()).toMatchObject({ dmScope: 'per-channel-peer' });
  expect(await theirs()).toEqual([]);
});
