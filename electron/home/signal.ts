/** Listeners for one kind of news. Adding one gives back the way to remove it. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}

/** A signal, for those who only listen to it. */
export type News<Value = void> = Pick<Signal<Value>, 'listen'>;
