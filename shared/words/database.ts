import { word } from './word';

export const databaseWords = {
  'database.needsNode': word<{ needed: string; running: string }>(
    (v) =>
      `Reading OpenClaw's database needs Node ${v.needed} or later, and this is Node ${v.running}. The Tidewatch window reads it too.`,
    (v) =>
      `读取 OpenClaw 的数据库需要 Node ${v.needed} 或更新版本，当前是 Node ${v.running}。Tidewatch 窗口也能读取它。`,
  ),
  'database.differs': word<{ file: string; lacks: string }>(
    (v) => `${v.file} is not laid out as this Tidewatch expects: it lacks ${v.lacks}. A newer Tidewatch may read it.`,
    (v) => `${v.file} 的结构与此版本 Tidewatch 的预期不同：缺少 ${v.lacks}。更新版本的 Tidewatch 也许能读取。`,
  ),
  'database.damaged': word<{ file: string; detail: string }>(
    (v) => `${v.file} is damaged (${v.detail}). Tidewatch has left it as it is.`,
    (v) => `${v.file} 已损坏（${v.detail}）。Tidewatch 未对它做任何更改。`,
  ),
  'database.unreadable': word<{ file: string; detail: string }>(
    (v) => `${v.file} could not be read (${v.detail}).`,
    (v) => `无法读取 ${v.file}（${v.detail}）。`,
  ),
  'database.unsettled': word<{ file: string }>(
    (v) => `${v.file} kept changing while it was read.`,
    (v) => `${v.file} 在读取期间不断变化。`,
  ),
  'database.away': word<{ file: string }>(
    (v) => `${v.file} was there, and is gone.`,
    (v) => `${v.file} 原本存在，现在不见了。`,
  ),
  'database.notImported': word<{ file: string }>(
    (v) => `OpenClaw has not yet moved ${v.file} into its database. "openclaw doctor --fix" does that.`,
    (v) => `OpenClaw 尚未把 ${v.file} 迁入数据库。运行 “openclaw doctor --fix” 即可迁入。`,
  ),
  'database.elsewhere': word<{ store: string }>(
    (v) => `session.store is "${v.store}", and Tidewatch cannot tell which database OpenClaw uses for that.`,
    (v) => `session.store 为 “${v.store}”，Tidewatch 无法确定 OpenClaw 为它使用哪个数据库。`,
  ),
  'database.badRows': word<{ file: string; keys: string }>(
    (v) => `${v.file} has sessions whose rows cannot be read, and which are left out: ${v.keys}.`,
    (v) => `${v.file} 中有些会话的记录无法读取，已略去：${v.keys}。`,
  ),
  'database.tooLarge': word<{ file: string; megabytes: number }>(
    (v) => `${v.file} holds over ${v.megabytes} MiB, which is more than Tidewatch unpacks.`,
    (v) => `${v.file} 的内容超过 ${v.megabytes} MiB，超出了 Tidewatch 解压的上限。`,
  ),
  'database.unsearched': word<{ sessionId: string }>(
    (v) => `The transcript ${v.sessionId} has an entry that is damaged or too long, which was not searched.`,
    (v) => `对话记录 ${v.sessionId} 中有一条已损坏或过长的内容，未被搜索。`,
  ),
  'database.unread': word<{ problem: string; next: string }>(
    (v) => `${v.problem} ${v.next}`,
    (v) => `${v.problem}${v.next}`,
  ),
  'database.socketInstead': word<{ problem: string }>(
    (v) =>
      `${v.problem} Tidewatch asks the gateway instead, so there is no Archive, times are estimates, and search finds whole words only.`,
    (v) => `${v.problem}Tidewatch 改为向网关查询，因此没有归档，时间为估算值，搜索也只能匹配完整的词。`,
  ),

  'reset.otherCause': word<{ recordedAs: string }>(
    (v) => `Reset (${v.recordedAs})`,
    (v) => `已重置（${v.recordedAs}）`,
  ),
  'reset.keptTail': word(
    'Only the last few earlier messages stayed in context.',
    '此前的消息只有最后几条留在了上下文中。',
  ),
  'reset.keptNothing': word('No earlier message stayed in context.', '此前的消息都没有留在上下文中。'),
  'reset.stillInContext': word('Still in context', '仍在上下文中'),
};
