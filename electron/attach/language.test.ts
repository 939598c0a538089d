import { expect, it } from 'vitest';
import { gatewayWhere } from './testing/attached';
import { ANA } from './testing/cast';

it("answers a command, and names a kept fork, in the window's language", async () => {
  const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
  const backend = await open();
  const { reply } = await backend.call('chat.send', { key: ANA, text: '/status', language: 'zh' });
  expect(reply?.text).toMatch(/^会话：/);
  const { keptAs } = await backend.call('archive.restore', { key: ANA, sessionId: 'previous', language: 'zh' });
  expect(gateway.sessions.get(keptAs).row.label).toMatch(/（被替换于 .+）$/);
});
