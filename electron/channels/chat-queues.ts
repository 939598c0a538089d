/** Runs work in order within a chat, and side by side across chats. An idle chat takes no memory. */
export class ChatQueues {
  private readonly tails = new Map<string, Promise<unknown>>();

  isBusy(chat: string): boolean {
    return this.tails.has(chat);
  }

  run<Value>(chat: string, work: () => Promise<Value>): Promise<Value> {
    const result = (this.tails.get(chat) ?? Promise.resolve()).then(work);
    const forget = (): void => {
      if (this.tails.get(chat) === tail) this.tails.delete(chat);
    };
    const tail = result.then(forget, forget);
    this.tails.set(chat, tail);
    return result;
  }
}
