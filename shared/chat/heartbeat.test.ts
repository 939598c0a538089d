import { expect, it } from 'vitest';
import { parseConfig } from '../config/schema';
import { HOUR_MS } from '../time/units';
import { heartbeatPlan, isQuietAnswer, isWithinActiveHours } from './heartbeat';

it('runs only for agents with a block of their own, once any has one', () => {
  const config = parseConfig({ agents: { list: [{ id: 'a', heartbeat: { every: '1h' } }, { id: 'b' }] } });
  expect(['a', 'b'].map((id) => heartbeatPlan(config, id).everyMs)).toEqual([HOUR_MS, 0]);
});

it('keeps active hours that run past midnight', () => {
  const within = (hour) =>
    isWithinActiveHours({ activeHours: { start: '22:00', end: '02:00' } }, { nowMs: hour * HOUR_MS, zone: () => 0 });
  expect([21, 22, 1, 2].map(within)).toEqual([false, true, true, false]);
});

it('knows the quiet answer in its usual dress', () => {
  expect(['HEARTBEAT_OK', '**HEARTBEAT_OK**.', 'The oven is on!'].map(isQuietAnswer)).toEqual([true, true, false]);
});
