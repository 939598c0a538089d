import { expect, it } from 'vitest';
import { dialectOf } from './dialect';

it.each([
  ['2026.7.35', 'json', false],
  ['2026.8.1', 'sqlite', false],
  ['2026.9.1', 'sqlite', false],
  ['2026.9.6', 'sqlite', true],
  ['2026.10.1-beta.2', 'sqlite', true],
])('speaks to %s as to a %s store, with a guard on resets: %s', (version, generation, guardsResets) => {
  expect(dialectOf({ server: { version } })).toMatchObject({ generation, guardsResets });
});
