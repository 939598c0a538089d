import { expect, it } from 'vitest';
import { startingRow } from './rollover';

const next = { sessionId: 'new', sessionFile: '/s/new.jsonl', nowMs: 9 };
const old = {
  sessionId: 'old',
  label: 'Ines',
  pinnedAt: 1,
  sendPolicy: 'deny',
  spawnedBy: 'agent:main:main',
  providerOverride: 'p',
  modelOverride: 'm',
  model: 'm',
  totalTokens: 5000,
  futureField: true,
};

it("keeps the operator's choices, sendPolicy among them, and nothing of the old conversation", () => {
  const row = startingRow('k', old, next, false);
  expect(row).toMatchObject({
    label: 'Ines',
    pinnedAt: 1,
    sendPolicy: 'deny',
    modelOverrideSource: 'user',
    totalTokens: 0,
  });
  expect(row).toMatchObject({ usageFamilyKey: 'k', usageFamilySessionIds: ['old', 'new'], sessionStartedAt: 9 });
  for (const field of ['spawnedBy', 'model', 'futureField']) expect(row).not.toHaveProperty(field);
});

it('keeps where a session was spawned from only on a manual reset', () => {
  expect(startingRow('k', old, next, true).spawnedBy).toBe('agent:main:main');
});

it('drops a model that a fallback chose', () => {
  expect(startingRow('k', { ...old, modelOverrideSource: 'auto' }, next, true)).not.toHaveProperty('modelOverride');
});
