import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseEntry } from '../../../shared/transcript/entry';
import { logCalls } from '../../../shared/usage/call-log';
import { asked, called } from '../../usage/testing/spending';
import { skimLine } from './skim';

const logOf = (entry) => logCalls('', () => (entry ? [[0, entry]] : [])).packed;
const kindsOf = (entry) => logCalls('', () => (entry ? [[0, entry]] : [])).kinds;
const bytesOf = (line) => Buffer.from(line).toString('latin1');

const text = fc.oneof(fc.constantFrom('small', '模型', 'a"b\\', '],"api":'), fc.string());
const call = fc.record({ id: text, model: text, input: fc.nat(), cost: fc.double({ min: 0, max: 1e22, noNaN: true }) });
/** What a tool's arguments, or a later field, could hold to look like the end of the line. */
const decoy = called(5, { input: 7 }).message;
const change = fc.constantFrom(
  (message) => message,
  (message) => ({ ...message, responseId: 'c7', __openclaw: { runId: 'r' } }),
  (message) => ({ ...message, content: [{ type: 'toolCall', arguments: decoy }] }),
  ({ api, ...message }) => ({ ...message, content: [{ type: 'toolCall', arguments: decoy }] }),
  () => ({ role: 'assistant', content: [decoy] }),
  (message) => ({ ...message, details: decoy }),
  (message) => ({ ...message, usage: { ...message.usage, estimated: true } }),
  (message) => ({ ...message, role: 'toolResult' }),
);

it('counts of any line what parsing it would', () => {
  const property = fc.property(call, change, fc.nat(3), (fields, changed, cut) => {
    const entry = called(9, fields);
    const whole = JSON.stringify({ ...entry, message: changed(entry.message) });
    // Torn just after a whole message that it holds, a line cannot be told from a sound one without parsing it.
    const line = whole.slice(0, whole.length - (whole.includes('"details"') ? 0 : cut));
    const [skimmed, parsed] = [skimLine(bytesOf(line)), parseEntry(line)];
    expect([logOf(skimmed), kindsOf(skimmed)]).toEqual([logOf(parsed), kindsOf(parsed)]);
  });
  fc.assert(property, { seed: 14, numRuns: 2000 });
});

it("leaves a reply's text unread, and gives a person's whole", () => {
  expect(skimLine(JSON.stringify(called(9))).message.content).toBeUndefined();
  expect(skimLine(bytesOf(JSON.stringify(asked(9, '你好')))).message.content).toBe('你好');
});
