import { expect, it, onTestFinished, vi } from 'vitest';
import { parseInWorker } from './in-worker';

it('ends a worker that does not finish, and gives the next text a new one, however slow that is to start', async () => {
  const workers = [];
  class SlowWorker {
    terminate = vi.fn();
    constructor() {
      workers.push(this);
      setTimeout(() => this.onmessage({ data: 'ready' }), 5000);
    }
    postMessage(text) {
      if (text !== 'endless') setTimeout(() => this.onmessage({ data: { tree: text } }), 10);
    }
  }
  vi.useFakeTimers().stubGlobal('Worker', SlowWorker);
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  async function outcome(text) {
    const parsed = parseInWorker(text);
    await vi.runAllTimersAsync();
    return Promise.race([parsed, 'still waiting']);
  }

  expect(await outcome('endless')).toBeNull();
  expect([await outcome('one'), await outcome('two')]).toEqual([{ tree: 'one' }, { tree: 'two' }]);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
});
