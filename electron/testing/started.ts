import { onTestFinished } from 'vitest';

/** A server that is closed when the test ends. */
export async function started<Server extends { close(): Promise<void> }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}
