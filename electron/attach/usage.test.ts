import { expect, it } from 'vitest';
import { say } from '../../shared/words';
import { gatewayWhere } from './testing/attached';
import { ANA } from './testing/cast';
import { usageFigures } from './testing/usage-figures';

const date = new Date().toISOString().slice(0, 10);

it("gives OpenClaw's own figures only once they are complete, and names them as such", async () => {
  const { gateway, open } = await gatewayWhere('Hello');
  const backend = await open();
  gateway.answers['usage.cost'] = usageFigures(date, 227, 'fresh');
  gateway.answers['sessions.usage'] = usageFigures(date, 18, 'refreshing');
  gateway.after = ({ method }) => {
    if (method === 'sessions.usage') gateway.answers[method] = usageFigures(date, 227, 'fresh');
  };
  for (const [by, id] of [
    ['session', ANA],
    ['model', 'mock/small'],
    ['day', date],
  ]) {
    const report = await backend.call('usage.report', { by });
    const totals = { calls: 2, totalTokens: 227, cost: 2.27 };
    expect(report).toMatchObject({
      countedBy: 'openclaw',
      totals,
      groups: [{ id, ...totals }],
      chart: { days: [{ cost: [2.27] }] },
    });
    expect(say(report.notes.at(-1))).toContain('OpenClaw’s own figures');
  }
  await expect(backend.call('usage.report', { by: 'source' })).rejects.toThrow('do not say what set a call off');
  await expect(backend.call('usage.turns', {})).rejects.toThrow('only OpenClaw’s totals');
  expect(say((await backend.call('usage.waste', {})).unchecked)).toContain('cannot be checked');
});
