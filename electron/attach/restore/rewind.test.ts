import { expect, it } from 'vitest';
import { gatewayWhere } from '../testing/attached';
import { ANA } from '../testing/cast';

async function attachedTo(...texts) {
  const { gateway, open } = await gatewayWhere(...texts);
  const backend = await open();
  const { items } = await backend.call('transcript.page', { conversation: { key: ANA } });
  const to = (text) => ({ key: ANA, itemId: items.find(({ parts }) => parts?.[0].text === text).id });
  return { gateway, backend, to };
}

it('rewinds through the gateway, and Undo switches back to the branch that it left', async () => {
  const { gateway, backend, to } = await attachedTo('Old', '/new', 'One', 'Two', 'Three');
  const { undoId } = await backend.call('sessions.rewind', to('Two'));
  expect(gateway.contextOf(ANA)).toEqual(['One']);
  gateway.converse(ANA, 'Since');
  expect((await backend.call('sessions.undo', { undoId })).archive).not.toBeNull();
  expect(gateway.contextOf(ANA)).toEqual(['One', 'Two', 'Three']);
});

it('does not believe a rewind that the history does not show', async () => {
  const { gateway, backend, to } = await attachedTo('One', 'Two');
  gateway.answers['sessions.rewind'] = { editorText: 'Two' };
  await expect(backend.call('sessions.rewind', to('Two'))).rejects.toThrow('its history still holds that message');
});

it('is refused once a reset has come between, and while a turn runs', async () => {
  const { gateway, backend, to } = await attachedTo('One');
  gateway.change(ANA, { hasActiveRun: true });
  await expect(backend.call('sessions.rewind', to('One'))).rejects.toThrow('A turn is running');
  gateway.change(ANA, { hasActiveRun: false });
  gateway.converse(ANA, '/new', 'Two');
  await expect(backend.call('sessions.rewind', to('One'))).rejects.toThrow('since the last reset');
  expect(gateway.contextOf(ANA)).toEqual(['Two']);
});
