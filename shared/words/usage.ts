import { count, digits, word } from './word';

type Amount = { amount: number };

export const usageWords = {
  'screen.usage': word('Usage', '用量'),
  'usage.unknownChat': word('Chat not known', '聊天不详'),
  'usage.unknownModel': word('Model not recorded', '未记录模型'),
  'usage.others': word<Amount>(
    (v) => `${digits(v.amount)} others`,
    (v) => `其他 ${digits(v.amount)} 项`,
  ),
  'usage.source.person': word('People', '用户'),
  'usage.source.heartbeat': word('Heartbeat', '心跳'),
  'usage.source.cron': word('Cron jobs', '定时任务'),
  'usage.source.hook': word('Webhooks', 'Webhook'),
  'usage.source.subagent': word('Sub-agents', '子智能体'),
  'usage.source.other': word('Other', '其他'),
  'usage.unpriced': word('unpriced', '未定价'),
  'usage.tokensAmount': word<Amount>(
    (v) => count(v.amount, 'token'),
    (v) => `${digits(v.amount)} 个词元`,
  ),
  'usage.backwards': word<{ since: string; until: string }>(
    (v) => `The first day, ${v.since}, comes after the last, ${v.until}.`,
    (v) => `起始日期 ${v.since} 晚于结束日期 ${v.until}。`,
  ),
  'usage.csvOrJson': word('Choose one of --csv and --json.', '--csv 和 --json 只能选一个。'),
  'usage.note.unpriced': word<Amount>(
    (v) =>
      `The cost leaves out ${count(v.amount, 'call')} with no recorded cost and no price. To count those, give the model a "cost" in the config.`,
    (v) => `有 ${digits(v.amount)} 次调用既未记录费用也没有定价，未计入费用。在配置中为模型填写 “cost” 即可计入。`,
  ),
  'usage.note.estimated': word<Amount>(
    (v) => `The tokens of ${count(v.amount, 'call')} are estimates, since the provider gave no figures.`,
    (v) => `有 ${digits(v.amount)} 次调用的词元数是估算的，因为提供方没有给出数字。`,
  ),
  'usage.note.unrecorded': word<Amount>(
    (v) => `Left out: ${count(v.amount, 'reply', 'replies')} stopped or stored with no figures.`,
    (v) => `未计入：${digits(v.amount)} 条被停止或未记录用量的回复。`,
  ),
  'usage.note.damaged': word<Amount>(
    (v) => `Left out: any call on the damaged lines of ${count(v.amount, 'transcript')}, of whatever date.`,
    (v) => `未计入：${digits(v.amount)} 份对话记录（不论日期）中损坏的行里可能含有的调用。`,
  ),
  'usage.note.coverage': word(
    'Each call counts once, from current, reset, deleted, unreferenced and backup transcripts. Not covered: transcripts that were erased or are in the trash, and calls that were never recorded, such as OpenClaw’s compactions.',
    '每次调用只计一次，涵盖当前、已重置、已删除、无引用和备份的对话记录。不包括：已抹除或在回收站中的记录，以及从未记录的调用（如 OpenClaw 的压缩）。',
  ),
  'usage.note.openclaw': word(
    'OpenClaw’s own figures: it counts a call again in each copy of its transcript, and lists earlier transcripts by their ids. For exact figures, open the home on its machine.',
    'OpenClaw 自己的数字：同一次调用在每份记录副本中都会再计一次，较早的记录按 ID 列出。如需准确数字，请在其所在机器上打开目录。',
  ),
  'usage.note.limited': word<Amount>(
    (v) => `OpenClaw was asked for its latest ${digits(v.amount)} sessions, and may have more.`,
    (v) => `只向 OpenClaw 查询了最近的 ${digits(v.amount)} 个会话，可能还有更多。`,
  ),
  'usage.noPrices': word<{ problem: string }>(
    (v) => `The config’s prices cannot be read. ${v.problem}`,
    (v) => `无法读取配置中的价格。${v.problem}`,
  ),
  'usage.stillCounting': word(
    'OpenClaw has not finished counting, and its figures so far are too low. Try again in a moment.',
    'OpenClaw 尚未统计完，目前的数字偏低。请稍后再试。',
  ),
  'usage.no.source': word(
    'OpenClaw’s figures do not say what set a call off. Open the home on its machine to see that.',
    'OpenClaw 的数字不包含调用的来源。请在其所在机器上打开目录查看。',
  ),
  'usage.no.turns': word(
    'By address there are only OpenClaw’s totals. Open the home on its machine to see single turns.',
    '按地址连接时只有 OpenClaw 的汇总数字。请在其所在机器上打开目录查看单个回合。',
  ),

  'usage.range': word('Period', '时段'),
  'usage.range.today': word('Today', '今天'),
  'usage.range.week': word('7 days', '7 天'),
  'usage.range.month': word('30 days', '30 天'),
  'usage.range.custom': word('Dates', '自选'),
  'usage.since': word('From', '从'),
  'usage.until': word('To', '至'),
  'usage.by': word('Group by', '分组方式'),
  'usage.by.session': word('Chat', '聊天'),
  'usage.by.model': word('Model', '模型'),
  'usage.by.source': word('Source', '来源'),
  'usage.by.day': word('Day', '日期'),
  'usage.measure': word('Chart shows', '图表显示'),
  'usage.cost': word('Cost', '费用'),
  'usage.totalTokens': word('Tokens', '词元'),
  'usage.calls': word('Calls', '调用'),
  'usage.input': word('Input', '输入'),
  'usage.output': word('Output', '输出'),
  'usage.cache': word('Cache', '缓存'),
  'usage.share': word('Share', '占比'),
  'usage.totals': word('Totals', '合计'),
  'usage.chart': word('By day', '按天'),
  'usage.legend': word('Legend', '图例'),
  'usage.breakdown': word('Where it went', '花在哪里'),
  'usage.showAll': word<Amount>(
    (v) => `Show ${digits(v.amount)} more`,
    (v) => `再显示 ${digits(v.amount)} 项`,
  ),
  'usage.fromOpenClaw': word(
    'These are OpenClaw’s own figures, which can count a call more than once.',
    '这些是 OpenClaw 自己的数字，同一次调用可能被重复计算。',
  ),
  'usage.counting': word('Counting every transcript…', '正在统计所有对话记录…'),
  'usage.waiting': word('Waiting for OpenClaw to finish counting…', '正在等待 OpenClaw 统计完毕…'),
  'usage.none': word('No model calls in this period', '此时段没有模型调用'),
  'usage.incomplete': word('Some usage is missing', '部分用量缺失'),
  'usage.export': word('Export CSV…', '导出 CSV…'),
  'usage.exported': word('The usage was exported', '用量已导出'),
  'usage.turns': word<{ what: string }>(
    (v) => `Dearest turns: ${v.what}`,
    (v) => `最贵的回合：${v.what}`,
  ),
  'usage.turnsAbout': word(
    'A turn is one message and all the calls that answered it.',
    '一个回合是一条消息以及为回答它而发出的所有调用。',
  ),
  'usage.callsAmount': word<Amount>(
    (v) => count(v.amount, 'call'),
    (v) => `${digits(v.amount)} 次调用`,
  ),
  'usage.unpricedAmount': word<Amount>(
    (v) => `${digits(v.amount)} unpriced`,
    (v) => `${digits(v.amount)} 次未定价`,
  ),
  'usage.noOpening': word('(no text)', '（无文字）'),
  'usage.budget': word('Daily budget', '每日预算'),
  'usage.budget.set': word('Set…', '设置…'),
  'usage.budget.none': word('None', '未设置'),
  'usage.budget.today': word<{ cost: string }>(
    (v) => `${v.cost} so far today`,
    (v) => `今天已用 ${v.cost}`,
  ),
  'usage.budget.about': word(
    'While Tidewatch is open, it notifies you when a day costs more. It stops no turn. Unpriced calls do not count.',
    'Tidewatch 打开期间，某天费用超出时会通知你。它不会停止任何回合。未定价的调用不计入。',
  ),
  'usage.budget.field': word('US dollars a day', '每天（美元）'),
  'usage.budget.hint': word('Leave it empty for no budget.', '留空表示不设预算。'),
  'usage.budget.invalid': word('Enter an amount above 0, such as 2.50.', '请输入大于 0 的金额，如 2.50。'),
  'usage.budget.daysOver': word<Amount>(
    (v) => `${digits(v.amount)} of the last 30 days cost more than that.`,
    (v) => `过去 30 天中有 ${digits(v.amount)} 天超过这个金额。`,
  ),
  'sessions.column.cost': word('30-day cost', '30 天费用'),
  'usage.columnMeaning': word<{ tokens: number }>(
    (v) => `The last 30 days, across resets: ${count(v.tokens, 'token')}.`,
    (v) => `过去 30 天（含重置之前）：${digits(v.tokens)} 个词元。`,
  ),
};
