import { randomBytes } from 'node:crypto';
import { SUMMARY_SYSTEM_PROMPT, splitForCompaction, summaryRequest } from '../../shared/chat/compaction';
import type { ModelChoice } from '../../shared/config/models';
import { contextBreakdown, roughTokens, totalTokensOf } from '../../shared/context/breakdown';
import { modelWindow } from '../../shared/context/usage';
import { historyChars, summaryItem } from '../../shared/transcript/history';
import { amountOf } from '../../shared/values';
import { complete } from '../models/complete';
import type { SessionRecords } from '../records/records';
import { bookkeeping } from '../records/session-facts';
import { append, currentRow, type LiveConversation, readHistory } from './conversation';

export type Compaction = Readonly<{ tokensBefore: number; tokensAfter: number }>;

/** Has the model summarise the older turns. They stay in the transcript. Gives nothing where there are none. */
export async function compact(
  records: SessionRecords,
  conversation: LiveConversation,
  request: Readonly<{ model: ModelChoice; instructions: string; signal: AbortSignal }>,
): Promise<Compaction | undefined> {
  const { home } = records;
  const { config } = home;
  const { model, instructions, signal } = request;
  const { key, store, row } = conversation;
  const window = modelWindow(config, model);
  const history = readHistory(records, conversation, window);
  const { summarise, keep } = splitForCompaction(config, history, window);
  if (!summarise.some(({ entryId }) => entryId)) return undefined;

  const asked = [...summarise.map(({ message }) => message), { role: 'user', content: summaryRequest(instructions) }];
  const { text: summary, usage } = await complete({
    config,
    model,
    system: SUMMARY_SYSTEM_PROMPT,
    history: asked,
    signal,
  });

  const prompt = contextBreakdown(row.systemPromptReport, null);
  const fixedTokens = prompt ? prompt.systemPrompt + totalTokensOf(prompt.files) : 0;
  const tokensBefore = amountOf(row.totalTokens) || fixedTokens + roughTokens(historyChars(history));
  const tokensAfter = fixedTokens + roughTokens(historyChars([summaryItem(summary), ...keep]));
  const id = randomBytes(4).toString('hex');
  // An entry that names itself as the first one kept keeps nothing.
  const firstKeptEntryId = keep[0]?.entryId ?? id;
  const details = { readFiles: [], modifiedFiles: [] };

  await home.write(
    async (tx) => {
      await records.stores.writable(tx, store);
      await append(tx, records, conversation, {
        type: 'compaction',
        id,
        summary,
        firstKeptEntryId,
        tokensBefore,
        tokensAfter,
        details,
        fromHook: false,
        ...{ provider: model.provider, model: model.id, usage },
      });
      const now = currentRow(conversation);
      if (!now) return;
      await store.touch(tx, key, {
        ...bookkeeping(home, store, now),
        compactionCount: (amountOf(now.compactionCount) ?? 0) + 1,
        totalTokens: tokensAfter,
        estimatedTotalTokens: tokensAfter,
        totalTokensFresh: true,
        outputTokens: 0,
      });
    },
    { only: key },
  );
  return { tokensBefore, tokensAfter };
}
