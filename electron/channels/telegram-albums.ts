import type { Message } from 'grammy/types';

/** Longer than a poll's pause, since an album's parts may come in two polls. */
const QUIET_MS = 1200;

type Album = { parts: Message[]; taken: Promise<boolean>; timer: NodeJS.Timeout; finish(): void };

/** Telegram brings an album as one message for each picture. They are taken together, in their place among the sender's others. */
export class Albums {
  private readonly open = new Map<string, Album>();

  constructor(private readonly take: (parts: readonly Message[]) => Promise<boolean>) {}

  add(message: Message): Promise<boolean> {
    const sender = `${message.chat.id}:${message.from?.id}`;
    if (this.open.get(sender)?.parts[0]?.media_group_id !== message.media_group_id) this.open.get(sender)?.finish();
    if (!message.media_group_id) return this.take([message]);
    const album = this.open.get(sender) ?? this.begin(sender);
    album.parts.push(message);
    album.timer.refresh();
    return album.taken;
  }

  /** Those that are still open stay unconfirmed, and come again whole. */
  abandon(): void {
    for (const { timer } of this.open.values()) clearTimeout(timer);
  }

  private begin(sender: string): Album {
    const parts: Message[] = [];
    let finish = (): void => {};
    const taken = new Promise<boolean>((resolve) => {
      finish = () => {
        clearTimeout(album.timer);
        this.open.delete(sender);
        resolve(this.take(parts));
      };
    });
    const album = { parts, taken, finish, timer: setTimeout(finish, QUIET_MS) };
    this.open.set(sender, album);
    return album;
  }
}
