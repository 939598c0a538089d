import type { Dialect } from '../sources/socket/connection';
import type { Hello } from './socket';

const JSON_STORE: Dialect = {
  generation: 'json',
  listFilters: [{}, { archived: true }],
  guard: () => ({}),
  searches: false,
};

const SQLITE_STORE: Dialect = {
  generation: 'sqlite',
  listFilters: [{ archived: 'all' }],
  guard: (expectedSessionId) => ({ expectedSessionId }),
  searches: true,
};

/** 2026.7.35 came after the betas that moved to SQLite, so below 2026.8 the version alone does not tell. */
export function dialectOf({ server, features }: Hello): Dialect {
  const [year = 0, month = 0] = server.version.split('.').map(Number);
  return year * 100 + month >= 202608 || features?.methods?.includes('sessions.search') ? SQLITE_STORE : JSON_STORE;
}
