import { splitForCompaction, WINDOWS_SUMMARISED } from '../../shared/chat/compaction';
import { windowFields } from '../../shared/context/window';
import { fitLines, withoutOversized } from '../../shared/models/fit';
import { tokensOfLines } from '../../shared/models/prompt';
import { textTokens } from '../../shared/models/tokens';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { bookkeeping } from '../records/session-facts';
import { randomHex } from '../store/crypto';
import { type BudgetedModel, knownWindow } from './budgeted-model';
import { append, currentRow, type LiveConversation, readLines } from './conversation';
import type { Gateway } from './gateway';
import { summarise, summaryLines } from './summarise';

export type Compaction = Readonly<{ tokensBefore: number; tokensAfter: number }>;

/**
 * Has the model summarise the older turns. They stay in the transcript. Gives nothing where there are none. If a later
 * piece fails, what the earlier ones covered is recorded before it rejects.
 */
export async function compact(
  gateway: Gateway,
  conversation: LiveConversation,
  model: BudgetedModel,
  instructions = '',
): Promise<Compaction | undefined> {
  const { home, records, activity } = gateway;
  const { key, store } = conversation;
  const { room, choice, measuredScale: scale } = model;
  const systemTokens = textTokens((await model.systemPrompt(conversation.agentId)).text);
  const whole = withoutOversized(readLines(records, conversation, room * WINDOWS_SUMMARISED), room);
  const { lines, leftOut } = fitLines(whole, room * WINDOWS_SUMMARISED);
  const free = Math.max(room - systemTokens, room / 2);
  const { summarise: older, keep } = splitForCompaction(home.soundConfig, lines, free);
  if (!older.some(({ entryId }) => entryId)) return undefined;

  const { text: summary, usage, rest, failure } = await summarise(model, older, instructions, free / room);
  // Only a message can be kept, so a summary that stops within the earlier one would lose its end.
  if (failure && !rest[0]?.entryId) throw failure;
  const kept = [...rest, ...keep];
  const sizeOf = (tokens: number): number => Math.ceil((systemTokens + tokens) * scale);
  const tokensBefore =
    amountOf((currentRow(conversation) ?? conversation.row).totalTokens) || sizeOf(tokensOfLines(whole));
  const tokensAfter = sizeOf(tokensOfLines([...summaryLines(summary), ...kept]));
  const id = randomHex(4);
  // An entry that names itself as the first one kept keeps nothing.
  const firstKeptEntryId = kept.find(({ entryId }) => entryId)?.entryId ?? id;
  const details = { readFiles: [], modifiedFiles: [] };

  await home.write(
    async (tx) => {
      await records.stores.writable(tx, store);
      await append(tx, records, conversation, {
        ...{ type: 'compaction', id, summary, firstKeptEntryId, tokensBefore, tokensAfter, details, fromHook: false },
        ...{ provider: choice.provider, model: choice.id, usage },
      });
      const now = currentRow(conversation);
      if (!now) return;
      await store.touch(tx, key, {
        ...bookkeeping(home, store, now),
        ...windowFields(knownWindow(gateway, choice, now)),
        compactionCount: (amountOf(now.compactionCount) ?? 0) + 1,
        totalTokens: tokensAfter,
        estimatedTotalTokens: tokensAfter,
        totalTokensFresh: true,
        outputTokens: 0,
      });
    },
    { only: key },
  );
  if (leftOut > 0)
    activity.add('system', reason('turn.compactedInPart', { windows: WINDOWS_SUMMARISED }), conversation);
  if (failure) throw failure;
  return { tokensBefore, tokensAfter };
}
