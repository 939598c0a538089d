import { type CallName, type EventName, on } from './client';
import { reread } from './queries';

/** The reads that each event outdates. One that hangs on an event's content listens where it is read. */
const OUTDATES: Readonly<Partial<Record<EventName, readonly CallName[]>>> = {
  // Models and identity links are the config's, and a change to them need not change a row.
  'home.changed': ['setup.state', 'rules.read', 'sessions.detail', 'sessions.reach'],
  'home.servicesChanged': ['home.services'],
  'setup.changed': ['setup.state', 'sessions.next', 'chat.language'],
  'cron.changed': ['cron.list'],
  'cleanup.changed': ['cleanup.due', 'cleanup.history'],
};

export function followChanges(): void {
  for (const [event, reads] of Object.entries(OUTDATES))
    on(event as EventName, () => {
      for (const name of reads) void reread(name);
    });
}
