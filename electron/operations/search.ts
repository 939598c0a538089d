import type { SearchHit } from '../../shared/api/archive';
import { Failure, toFailure } from '../../shared/failure';
import { type Reason, reason } from '../../shared/words';
import { type SearchStep, searchSource } from '../archive/search';
import type { SearchRequest } from '../sources/source';
import type { ReadHandlers } from './handlers';
import type { Reading } from './reading';

export { archiveOperations as operations } from '../../shared/api/archive';

const MAX_SEARCHES = 8;
const REPORT_EVERY_MS = 80;

/** Gathers a search's many small steps into a few reports. */
class Findings {
  private readonly hits: SearchHit[] = [];
  private readonly problems: Reason[] = [];
  private latest = { limited: false, fraction: 0 };

  readonly add = ({ hits, problems, ...latest }: SearchStep): void => {
    for (const hit of hits) this.hits.push(hit);
    for (const problem of problems) this.problems.push(problem);
    this.latest = latest;
  };

  take(): SearchStep {
    const hits = this.hits.splice(0).sort((a, b) => (b.atMs ?? 0) - (a.atMs ?? 0));
    return { hits, problems: this.problems.splice(0), ...this.latest };
  }
}

export function readHandlers({ source, emit, closed }: Reading): ReadHandlers<'search'> {
  const running = new Map<string | symbol, AbortController>();
  closed.addEventListener('abort', () => {
    for (const search of running.values()) search.abort();
  });

  const cancel = (id: string | symbol): null => {
    running.get(id)?.abort();
    running.delete(id);
    return null;
  };

  const begin = (id: string | symbol): AbortSignal => {
    cancel(id);
    if (running.size >= MAX_SEARCHES) throw new Failure('too-many', reason('search.tooMany', { limit: MAX_SEARCHES }));
    const search = new AbortController();
    running.set(id, search);
    return search.signal;
  };

  const stream = async (searchId: string, request: SearchRequest, signal: AbortSignal): Promise<void> => {
    const findings = new Findings();
    const report = (done: boolean): void => {
      if (!signal.aborted) emit('search.progress', { ...findings.take(), searchId, done });
    };
    const timer = setInterval(report, REPORT_EVERY_MS, false);
    await searchSource(source, request, signal, findings.add).catch((error) =>
      findings.add({ hits: [], problems: [toFailure(error).reason], limited: false, fraction: 1 }),
    );
    clearInterval(timer);
    report(true);
    if (!signal.aborted) running.delete(searchId);
  };

  return {
    'search.run': async (request) => {
      const id = Symbol();
      const findings = new Findings();
      await searchSource(source, request, begin(id), findings.add).finally(() => running.delete(id));
      const { hits, limited, problems } = findings.take();
      return { hits, limited, problems };
    },
    'search.start': ({ searchId, ...request }) => {
      void stream(searchId, request, begin(searchId));
      return null;
    },
    'search.cancel': ({ searchId }) => cancel(searchId),
  };
}
