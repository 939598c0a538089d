import type { WritesOf, Writing } from './writing';

export function cronWrites({ connection, services }: Writing): WritesOf<'cron'> {
  return {
    'cron.pause': async ({ id, paused }) => {
      await connection.request('cron.update', { id, patch: { enabled: !paused } });
      await services.read();
      return null;
    },
  };
}
