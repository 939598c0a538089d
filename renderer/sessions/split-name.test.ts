import { expect, it } from 'vitest';
import { reason, say } from '../../shared/words';
import { splitName } from './split-name';

it.each([
  ['kept', 'en'],
  ['kept', 'zh'],
  ['apart', 'en'],
  ['apart', 'zh'],
])('sets apart the mark of a copy: %s, %s', (use, language) => {
  const name = 'Flat 4B (upstairs)';
  const label = say(reason(`restore.label.${use}`, { name, time: '2026-06-10 07:07:00' }), language);
  expect(splitName(label, true)).toEqual([name, label.slice(name.length)]);
});

it('sets apart a topic, and nothing of a label that a person wrote', () => {
  expect(splitName('Art › Studio › topic 4', false)).toEqual(['Art › Studio', ' › topic 4']);
  expect(splitName('Art › Studio (old)', true)).toEqual(['Art › Studio (old)', '']);
});
