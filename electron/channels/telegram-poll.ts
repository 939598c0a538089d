import type { Message, UserFromGetMe } from 'grammy/types';
import type { Api } from 'grammy/web';
import { errorDetail } from '../../shared/redact';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { type Reason, reason } from '../../shared/words';
import { backoffMs, pause, within } from '../net/retry';
import type { AdapterContext } from './adapter';
import { whyNoConnection } from './not-delivered';
import { Albums } from './telegram-albums';
import { behindGrammy, forGrammy, judge, statusOf } from './telegram-api';
import { readTelegramMessages } from './telegram-message';

const POLL_SECONDS = 30;
/** While an update is unconfirmed Telegram answers polls at once, so they are paced. */
const BUSY_POLL_MS = 500;
/** A proxy or a stand-in may answer an empty poll at once, instead of holding it. */
const EMPTY_POLL_MS = 50;
const LAST_CONFIRMATION_MS = 2 * SECOND_MS;

/**
 * An offset confirms every update before it, and Telegram then forgets them. So it moves only past updates that are
 * on disk, while later ones, from other chats, go ahead.
 */
class Unconfirmed {
  private readonly updates = new Map<number, { taken: boolean; work: Promise<void> }>();

  offset(): number | undefined {
    let offset: number | undefined;
    for (const [id, { taken }] of this.updates) {
      if (!taken) break;
      offset = id + 1;
    }
    return offset;
  }

  /** Nothing is remembered past this, because ids may start lower after a quiet week. */
  confirmed(offset: number | undefined): void {
    for (const id of this.updates.keys()) if (offset !== undefined && id < offset) this.updates.delete(id);
  }

  takeOnce(id: number, take: () => Promise<boolean>): void {
    if (this.updates.has(id)) return;
    const work = take().then((taken) => void this.updates.set(id, { taken, work }));
    this.updates.set(id, { taken: false, work });
  }

  settled(withinMs: number): Promise<void> {
    return within(withinMs, Promise.all([...this.updates.values()].map(({ work }) => work)));
  }
}

function isPrivate(bot: UserFromGetMe): boolean {
  return bot.can_read_all_group_messages === false;
}

function whyNoUpdates(error: unknown, token: string): Reason {
  if (statusOf(error) !== 409) return whyNoConnection(behindGrammy(error), token);
  const detail = errorDetail(behindGrammy(error), [token]);
  return /webhook/i.test(detail) ? reason('channel.webhookSet') : reason('channel.otherPoller', { detail });
}

function noteMove(
  { chat, migrate_to_chat_id: to, migrate_from_chat_id: from }: Message,
  context: AdapterContext,
): void {
  if (to || from) context.groupMoved({ from: String(from ?? chat.id), to: String(to ?? chat.id), name: chat.title });
}

/** Takes the bot's messages until the context's signal aborts. */
export async function poll(api: Api, context: AdapterContext): Promise<void> {
  const { token, signal, take, report } = context;
  const unconfirmed = new Unconfirmed();
  let bot: UserFromGetMe | undefined;
  const albums = new Albums(async (parts) => {
    const incoming = bot && readTelegramMessages(parts, bot);
    return incoming ? take(incoming) : true;
  });
  let failures = 0;
  let proven = false;
  let askedAtMs = 0;
  while (!signal.aborted) {
    try {
      // The warning about privacy mode ends by itself once that is turned off.
      if (!bot || (isPrivate(bot) && performance.now() - askedAtMs > MINUTE_MS)) {
        askedAtMs = performance.now();
        bot = await api.getMe(forGrammy(signal));
        proven &&= isPrivate(bot);
      }
      const offset = unconfirmed.offset();
      // The first poll returns at once, so that "connected" is known and not assumed.
      const query = { offset, timeout: proven ? POLL_SECONDS : 0, allowed_updates: ['message' as const] };
      const updates = await api.getUpdates(query, forGrammy(signal));
      unconfirmed.confirmed(offset);
      if (proven) failures = 0;
      else
        report('connected', null, {
          botName: `@${bot.username}`,
          privacyMode: isPrivate(bot),
        });
      proven = true;
      for (const { update_id: id, message } of updates) {
        if (message) noteMove(message, context);
        unconfirmed.takeOnce(id, async () => (message ? albums.add(message) : true));
      }
      await unconfirmed.settled(BUSY_POLL_MS);
      if (updates.length === 0 && query.timeout > 0) await pause(EMPTY_POLL_MS, signal);
    } catch (error) {
      if (signal.aborted) break;
      if ([401, 404].includes(statusOf(error) ?? 0)) return report('failed', reason('channel.tokenRefused'));
      report('retrying', whyNoUpdates(error, token));
      proven = false;
      await pause(Math.max(backoffMs(++failures), judge(error).retryAfterMs ?? 0), signal);
    }
  }

  albums.abandon();
  await unconfirmed.settled(BUSY_POLL_MS);
  const offset = unconfirmed.offset();
  if (offset === undefined) return;
  // If this fails the updates come again, and their message ids keep them from being recorded twice.
  await api.getUpdates({ offset, limit: 1 }, forGrammy(AbortSignal.timeout(LAST_CONFIRMATION_MS))).catch(() => {});
}
