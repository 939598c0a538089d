import { expect, it } from 'vitest';
import { promptLines, promptTurns } from './prompt';

const turnsOf = (messages) => promptTurns(promptLines(messages.map((message) => ({ message }))));

it('tells tool calls as text, and leaves out thinking and failed turns', () => {
  const call = { type: 'toolCall', id: '1', name: 'read', arguments: { path: 'a' } };
  const turns = turnsOf([
    { role: 'user', content: 'first' },
    { role: 'assistant', content: [{ type: 'text', text: 'half' }], stopReason: 'error' },
    { role: 'user', content: 'again' },
    { role: 'assistant', content: [{ type: 'thinking', thinking: 'hm' }, call] },
    { role: 'toolResult', toolName: 'read', content: [{ type: 'text', text: 'Fig' }] },
  ]);
  expect(turns).toEqual([
    { role: 'user', text: 'first\n\nagain' },
    { role: 'assistant', text: '[Called the tool read with {"path":"a"}]' },
    { role: 'user', text: '[The tool read returned]\nFig' },
  ]);
});

it('begins and ends with the user, and names senders once there are several', () => {
  const from = (senderId, senderName) => ({ role: 'user', content: 'hi', __openclaw: { senderId, senderName } });
  expect(turnsOf([{ role: 'assistant', content: 'hi' }]).map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'user',
  ]);
  expect(turnsOf([from('1', 'Ada')])[0].text).toBe('hi');
  expect(turnsOf([from('1', 'Ada'), from('2', 'B\no')])[0].text).toBe('[From "Ada"]\nhi\n\n[From "B\\no"]\nhi');
});
