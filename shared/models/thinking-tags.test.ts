import { expect, it } from 'vitest';
import { partThinking } from './thinking-tags';

it.each([
  ['<think>\nhm\n</think>\n\nYes', 'Yes', 'hm'],
  ['One <thinking>a</thinking>two<think>b</think>', 'One two', 'a\nb'],
  ['the template opened it</think>\nYes', 'Yes', 'the template opened it'],
  ['<think>a stray ``` in here</think>Yes', 'Yes', 'a stray ``` in here'],
  ['no line break</think>Yes', 'Yes', 'no line break'],
  ['<think>cut short', '', 'cut short'],
])('parts %j', (reply, text, thinking) => {
  expect(partThinking(reply)).toEqual({ text, thinking });
});

it.each([
  'Write `<think>` and `</think>` around it',
  '```xml\n<think>a</think>\n```',
  'A <think> tag starts it',
  'A </think> tag ends it',
  ' I think so ',
  'Open with <thinking> and close with </thinking>, then answer',
  'It ends with </think>\nand that is all',
])('leaves %j alone', (text) => {
  expect(partThinking(text)).toEqual({ text, thinking: '' });
});
