import type { Dialect } from '../sources/socket/connection';
import type { Hello } from './socket';

/** The releases on which `test:compat` restores a conversation. */
export const RESTORE_TESTED_ON: readonly string[] = ['2026.8.1', '2026.9.6'];

const JSON_STORE: Dialect = {
  generation: 'json',
  listFilters: [{}, { archived: true }],
  guard: () => ({}),
  guardsResets: false,
  searches: false,
  searchesAll: false,
  forks: false,
  shelves: false,
  spreadsModels: false,
};

const SQLITE_STORE: Dialect = {
  generation: 'sqlite',
  listFilters: [{ archived: 'all' }],
  guard: (expectedSessionId) => ({ expectedSessionId }),
  guardsResets: true,
  searches: true,
  searchesAll: true,
  forks: true,
  shelves: true,
  spreadsModels: false,
};

/** 2026.8.1 and 2026.9.1 refuse a reset's guard and a search's scope. The first release seen to take them is 2026.9.6. */
const EARLY_SQLITE_STORE: Dialect = { ...SQLITE_STORE, guardsResets: false, searchesAll: false, spreadsModels: true };

/** 2026.7.35 came after the betas that moved to SQLite, so below 2026.8 the version alone does not tell. */
export function dialectOf({ server, features }: Hello): Dialect {
  const [year = 0, month = 0, patch = 0] = server.version.split('.').map((part) => Number.parseInt(part, 10));
  const release = year * 100 + month;
  if (release > 202609 || (release === 202609 && patch >= 6)) return SQLITE_STORE;
  return release >= 202608 || features?.methods?.includes('sessions.search') ? EARLY_SQLITE_STORE : JSON_STORE;
}
