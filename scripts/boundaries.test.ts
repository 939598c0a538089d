import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT, tool } from './lib/steps.js';

/** Lints one file, in an otherwise empty project with our configuration. */
function lint(path: string, source: string) {
  const dir = mkdtempSync(join(tmpdir(), 'tidewatch-lint-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const file of ['biome.json', 'scripts/floors.grit']) cpSync(join(ROOT, file), join(dir, file));
  mkdirSync(join(dir, dirname(path)), { recursive: true });
  writeFileSync(join(dir, path), source);
  const [node, biome] = tool('@biomejs/biome', 'biome');
  const { status, stderr } = spawnSync(node, [biome, 'lint', '--vcs-enabled=false', path], { cwd: dir });
  return { status, rule: /:\d+ (?:lint\/\w+\/)?(\w+)/.exec(String(stderr))?.[1] };
}

const importing = (from: string, name = 'thing') =>
  `import { ${name} } from '${from}';\nexport const used = ${name};\n`;

it.each([
  ['shared/rules/a.ts', importing('node:fs'), 'noNodejsModules'],
  ['shared/rules/a.ts', importing('electron'), 'noRestrictedImports'],
  ['shared/rules/a.ts', importing('react'), 'noRestrictedImports'],
  ['shared/rules/a.ts', importing('../../electron/store/files'), 'noRestrictedImports'],
  ['shared/a.ts', importing('../renderer/app'), 'noRestrictedImports'],
  ['shared/rules/a.ts', 'export const env = process.env;\n', 'noRestrictedGlobals'],
  ['renderer/app/a.ts', importing('node:path'), 'noNodejsModules'],
  ['renderer/app/a.ts', importing('electron'), 'noRestrictedImports'],
  ['renderer/app/a.ts', importing('../../electron/home/home'), 'noRestrictedImports'],
  ['electron/cli/a.ts', importing('electron'), 'noRestrictedImports'],
  ['electron/cli/a.ts', importing('electron/main'), 'noRestrictedImports'],
  ['electron/cli/a.ts', "export const late = () => import('electron');\n", 'noRestrictedImports'],
  ['electron/store/a.ts', importing('../desktop/log'), expect.any(String)],
  ['electron/store/a.ts', importing('../../renderer/app'), 'noRestrictedImports'],
  ['electron/desktop/a.ts', importing('../../renderer/app'), 'noRestrictedImports'],
  ['electron/desktop/a.ts', importing('electron', 'ipcMain'), 'noRestrictedImports'],
  ['electron/gateway/http/a.ts', importing('../../backend/local'), 'plugin'],
  ['electron/home/a.ts', "export const late = () => import('../records/stores');\n", 'plugin'],
  ['electron/sources/json/a.ts', "export type { Thing } from '../../archive/listing';\n", 'plugin'],
  ['electron/maintenance/a.ts', importing('../archive/listing'), 'plugin'],
])('refuses in %s: %s', (path, source, rule) => {
  expect(lint(path, source)).toEqual({ status: 1, rule });
});

it.each([
  ['shared/rules/a.ts', importing('zod')],
  ['renderer/app/a.ts', importing('../../shared/api/desktop')],
  ['electron/cli/a.ts', importing('../runtime/electron.js')],
  ['electron/store/a.ts', importing('../../shared/api/desktop')],
  ['electron/desktop/a.ts', importing('electron', 'app')],
  ['electron/desktop/ipc.ts', importing('electron', 'ipcMain')],
  ['electron/gateway/http/a.ts', importing('../gateway')],
  ['electron/store/a.ts', importing('../../shared/archive/owners')],
  ['electron/store/a.test.ts', importing('../backend/open')],
])('allows in %s: %s', (path, source) => {
  expect(lint(path, source)).toEqual({ status: 0, rule: undefined });
});

it('gives every folder of electron/ a floor, each below all that come before it', () => {
  const rules = readFileSync(join(ROOT, 'scripts/floors.grit'), 'utf8');
  const floors = ['desktop'];
  for (const [, folder, above] of rules.matchAll(/\$own <: r"(\w+)",\s+\$imported <: r"([\w|]+)"/g)) {
    expect(above.split('|')).toEqual(floors);
    floors.push(folder);
  }
  const folders = readdirSync(join(ROOT, 'electron'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual([...floors, 'real-installs', 'testing'].sort());
});
