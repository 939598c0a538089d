import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

it('bundles no development code, although the test runner may have asked for the build', () => {
  const assets = join(import.meta.dirname, '../dist/renderer/assets');
  const scripts = readdirSync(assets).filter((name) => name.endsWith('.js'));
  const holding = (text) => scripts.filter((name) => readFileSync(join(assets, name), 'utf8').includes(text));
  expect(holding('Minified React error')).not.toEqual([]);
  expect(holding('Download the React DevTools')).toEqual([]);
});
