import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { say } from '../../shared/words';
import type { Adapter, AdapterContext, Part } from './adapter';
import { botApi, forGrammy, judge, newChatIdIn, statusOf } from './telegram-api';
import { type Formatted, plainTexts, telegramParts } from './telegram-format';
import { GENERAL_TOPIC } from './telegram-message';
import { poll } from './telegram-poll';

function topicOf(route: ReplyRoute): number | undefined {
  return Number(route.threadId ?? /:topic:(\d+)$/.exec(route.to ?? '')?.[1]) || undefined;
}

export function startTelegram(context: AdapterContext): Adapter {
  const api = botApi(context);
  const signal = forGrammy(context.signal);

  async function send(route: ReplyRoute, text: string, entities: Formatted['entities'] = []): Promise<void> {
    const [chatId, topic] = [recipientId(route), topicOf(route)];
    const message_thread_id = String(topic) === GENERAL_TOPIC ? undefined : topic;
    try {
      await api.sendMessage(
        chatId,
        text,
        { message_thread_id, ...(entities.length > 0 && { entities: [...entities] }) },
        signal,
      );
    } catch (error) {
      const to = newChatIdIn(error);
      if (to) context.groupMoved({ from: chatId, to: String(to) });
      throw error;
    }
  }

  const formattedOrPlain =
    (part: Formatted): Part =>
    (route) =>
      send(route, part.text, part.entities).catch(async (error) => {
        if (statusOf(error) !== 400 || part.entities.length === 0) throw error;
        for (const text of plainTexts(part)) await send(route, text);
      });

  return {
    finished: poll(api, context),
    judge,
    partsOf: (text) => telegramParts(text).map(formattedOrPlain),
    // Unlike a message, the sign shows in the General topic only if that is named.
    showTyping: (route, until) =>
      api.sendChatAction(recipientId(route), 'typing', { message_thread_id: topicOf(route) }, forGrammy(until)),
    async offerCommands(commands, language) {
      // The menu without a code is for everyone whose app's language has none of its own.
      for (const code of [undefined, 'zh'] as const) {
        const menu = commands.map(({ name, description }) => ({
          command: name,
          description: say(description, code ?? language),
        }));
        await api.setMyCommands(menu, { language_code: code }, signal);
      }
    },
    removeWebhook: () => api.deleteWebhook({ drop_pending_updates: false }, signal),
  };
}
