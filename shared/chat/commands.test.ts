import { expect, it } from 'vitest';
import { parseConfig } from '../config/schema';
import { parseCommand } from './commands';

const config = parseConfig({
  session: { resetTriggers: ['!wipe'] },
  agents: { defaults: { models: { 'harbor/tern-large': { alias: 'large' }, 'harbor/tern-mini': { alias: 'mini' } } } },
});
const parse = (text) => parseCommand(config, 'main', text);

it.each(['/new', ' /NEW ', '/reset', '!wipe', '/new:'])('resets on "%s"', (text) => {
  expect(parse(text)).toEqual({ name: 'reset', prompt: '' });
});

it.each(['/newish', 'please /new', '/statusquo', '/dock-', '/help me move house'])(
  'takes "%s" for a message',
  (text) => {
    expect(parse(text)).toBeUndefined();
  },
);

it('keeps every line of the first prompt, and its case', () => {
  expect(parse('/new Two Things:\n- one\n- two').prompt).toBe('Two Things:\n- one\n- two');
});

it.each([
  ['/new mini Hello', 'tern-mini', 'Hello'],
  ['/reset harbor tern-mini', 'tern-mini', ''],
  ['/new harbor/tern-large go', 'tern-large', 'go'],
  ['/new tern-mi go', 'tern-mini', 'go'],
  ['/new tern go', undefined, 'tern go'],
])('finds the model in "%s"', (text, id, prompt) => {
  expect([parse(text).model?.id, parse(text).prompt]).toEqual([id, prompt]);
});

it.each([
  ['/dock_Discord', { name: 'dock', channel: 'discord' }],
  ['/reset soft go on', { name: 'soft-reset', prompt: 'go on' }],
  ['/context list', { name: 'context' }],
  ['/compact keep dates', { name: 'compact', instructions: 'keep dates' }],
])('reads "%s"', (text, command) => {
  expect(parse(text)).toEqual(command);
});
