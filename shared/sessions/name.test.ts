import { expect, it } from 'vitest';
import { say } from '../words';
import { sessionName } from './name';

it.each([
  ['telegram:group:-1', { label: 'Flat', subject: 'Flat 4B' }, 'Flat'],
  ['telegram:group:-1:topic:4', { subject: 'Studio' }, 'Studio › topic 4'],
  ['telegram:direct:5', { origin: { label: 'Ana Ruiz (@ana) id:5' } }, 'Ana Ruiz'],
  ['telegram:direct:5', { origin: { label: '陈岚 id:5' } }, '陈岚'],
  ['telegram:direct:5', { origin: { label: 'id:5' }, label: 7 }, 'Chat with 5'],
  ['direct:ana maría', { origin: { label: 'xX_cat_Xx id:9', from: 'discord:9' } }, 'Ana María'],
  ['direct:ana maría', { origin: { label: 'Ana Ruiz id:5', from: 'telegram:5' } }, 'Ana María'],
  ['direct:5', { origin: { label: 'Ana Ruiz id:5', from: 'telegram:5' } }, 'Ana Ruiz'],
  ['direct:aruiz', { origin: { label: 'Ana Ruiz', from: 'irc:ARuiz' } }, 'Ana Ruiz'],
  ['main', { origin: { label: 'Ana id:5' } }, 'Main session'],
  ['hook:8fe743c5-3e83-409a-af3e-565638c09927', {}, 'Webhook 8fe743c5'],
  ['cron:5777679f-e6ff-4ecd-838e-5d0c0a0f1236', { hookExternalContentSource: 'webhook' }, 'Webhook 5777679f'],
  ['cron:5777679f-e6ff-4ecd-838e-5d0c0a0f1236', {}, 'Cron job 5777679f'],
])('names %s', (rest, row, name) => {
  expect(say(sessionName(`agent:main:${rest}`, row))).toBe(name);
});
