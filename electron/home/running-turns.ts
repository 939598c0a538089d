import type { Emit } from '../../shared/api';
import type { RunningTurn, ToolCalls } from '../../shared/api/chat';

const STREAM_EVERY_MS = 50;

/** What each turn in flight has said and done so far. A client is told as it grows, and one that comes late can ask. */
export class RunningTurns {
  private readonly turns = new Map<string, RunningTurn>();
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly emit: Emit) {}

  list(): RunningTurn[] {
    return [...this.turns.values()];
  }

  toolCallCount(handle: string): number {
    return this.turns.get(handle)?.tools?.amount ?? 0;
  }

  /** Null once the text is in the transcript, or belongs to a conversation that has ended. */
  setText(handle: string, text: string | null): void {
    this.update(handle, { text });
    const send = (): void => {
      this.timers.delete(handle);
      this.emit('chat.streaming', { handle, text: this.turns.get(handle)?.text ?? null });
    };
    if (!this.timers.has(handle)) this.timers.set(handle, setTimeout(send, STREAM_EVERY_MS));
  }

  setTools(handle: string, tools: ToolCalls): void {
    this.update(handle, { tools });
    this.emit('chat.tools', { handle, tools });
  }

  end(handle: string): void {
    clearTimeout(this.timers.get(handle));
    this.timers.delete(handle);
    if (this.turns.get(handle)?.tools) this.emit('chat.tools', { handle, tools: null });
    this.turns.delete(handle);
    this.emit('chat.streaming', { handle, text: null });
  }

  private update(handle: string, change: Partial<RunningTurn>): void {
    this.turns.set(handle, { handle, text: null, tools: null, ...this.turns.get(handle), ...change });
  }
}
