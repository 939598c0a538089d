import { count, digits, word } from './word';

type Named = { name: string; agentId: string };
type Period = { period: string };
type Compared = { amount: string; usual: string };
type Budgeted = { cost: string; budget: string };

const ofAgent = ({ agentId }: Named): string => (agentId === 'main' ? 'The heartbeat' : `The heartbeat of ${agentId}`);
const ofAgentZh = ({ agentId }: Named): string => (agentId === 'main' ? '心跳' : `${agentId} 的心跳`);

const dayIn = (locale: string, date: string): string =>
  new Date(date).toLocaleDateString(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });

export const wasteWords = {
  'waste.title': word('Waste', '浪费'),
  'waste.none': word(
    'None found in the last 30 days: no heartbeat or cron job carries a large context or keeps failing, and no recent day stands out.',
    '过去 30 天未发现浪费：没有心跳或定时任务携带过大的上下文或持续失败，最近也没有费用异常的日子。',
  ),
  'waste.unchecked.address': word(
    'By address, heartbeats and cron jobs cannot be checked: OpenClaw’s figures do not tell their runs apart.',
    '按地址连接时无法检查心跳和定时任务：OpenClaw 的数字不区分它们的各次运行。',
  ),
  'waste.unchecked.rules': word(
    'Heartbeats and cron jobs are not checked while the config cannot be read.',
    '配置无法读取期间，不检查心跳和定时任务。',
  ),
  'waste.heartbeat.large': word<Named>(
    (v) => `${ofAgent(v)} carries a large context into every run`,
    (v) => `${ofAgentZh(v)}每次运行都携带很大的上下文`,
  ),
  'waste.heartbeat.failing': word<Named>(
    (v) => `${ofAgent(v)} keeps failing`,
    (v) => `${ofAgentZh(v)}持续失败`,
  ),
  'waste.cron.large': word<Named>(
    (v) => `Cron runs of ${v.name} carry a large context`,
    (v) => `${v.name} 的定时运行携带很大的上下文`,
  ),
  'waste.cron.failing': word<Named>(
    (v) => `Cron runs of ${v.name} keep failing`,
    (v) => `${v.name} 的定时运行持续失败`,
  ),
  'waste.peak': word<{ date: string }>(
    (v) => `${dayIn('en', v.date)} was far above the usual day`,
    (v) => `${dayIn('zh', v.date)}的用量远高于平常`,
  ),

  'waste.evidence.prompt': word<{ amount: number; tokens: number; name: string }>(
    (v) => `Its last ${v.amount} runs each began with about ${count(v.tokens, 'token')}, in ${v.name}.`,
    (v) => `最近 ${v.amount} 次运行在“${v.name}”中，每次一开始就约有 ${digits(v.tokens)} 个词元。`,
  ),
  'waste.evidence.failures': word<{ amount: number }>(
    (v) => `Its last ${digits(v.amount)} runs all failed.`,
    (v) => `最近 ${digits(v.amount)} 次运行全部失败。`,
  ),
  'waste.evidence.spent': word<{ runs: number; tokens: number; cost: string }>(
    (v) => `In the last 30 days: ${count(v.runs, 'run')}, ${count(v.tokens, 'token')}, ${v.cost}.`,
    (v) => `过去 30 天：运行 ${digits(v.runs)} 次，${digits(v.tokens)} 个词元，${v.cost}。`,
  ),
  'waste.evidence.peak': word<Compared>(
    (v) => `It came to ${v.amount}, and the usual day to ${v.usual}.`,
    (v) => `当天为 ${v.amount}，平常一天为 ${v.usual}。`,
  ),
  'waste.evidence.budget': word<Budgeted>(
    (v) => `Today has cost ${v.cost}, and the budget is ${v.budget}.`,
    (v) => `今天已花费 ${v.cost}，预算为 ${v.budget}。`,
  ),
  'waste.evidence.dearest': word<{ name: string; amount: string }>(
    (v) => `${v.name} took the most: ${v.amount}.`,
    (v) => `其中 ${v.name} 最多：${v.amount}。`,
  ),

  'waste.month.cost': word<{ cost: string; tokens: number; runs: number }>(
    (v) => `About ${v.cost} a month at this rate, for ${count(v.runs, 'run')}.`,
    (v) => `照此下去每月约 ${v.cost}，共运行 ${digits(v.runs)} 次。`,
  ),
  'waste.month.tokens': word<{ tokens: number; runs: number }>(
    (v) => `About ${count(v.tokens, 'token')} a month at this rate, for ${count(v.runs, 'run')}.`,
    (v) => `照此下去每月约 ${digits(v.tokens)} 个词元，共运行 ${digits(v.runs)} 次。`,
  ),
  'waste.month.failures': word<{ runs: number }>(
    (v) => `About ${count(v.runs, 'failed run')} a month at this rate. No cost is recorded for them.`,
    (v) => `照此下去每月约失败 ${digits(v.runs)} 次。这些运行没有记录费用。`,
  ),
  'waste.month.peak': word<Compared>(
    (v) => `A month of such days comes to ${v.amount}, and a usual one to ${v.usual}.`,
    (v) => `若天天如此，一个月为 ${v.amount}；平常一个月为 ${v.usual}。`,
  ),
  'waste.month.budget': word<Budgeted>(
    (v) => `A month of such days comes to ${v.cost}, against a budget of ${v.budget}.`,
    (v) => `若天天如此，一个月为 ${v.cost}，而预算为 ${v.budget}。`,
  ),

  'waste.remedy.isolate': word<Period>(
    'Run it in a session of its own. Each run then has the workspace files, and not the chat’s history.',
    '让它在单独的会话中运行。此后每次运行只带工作区文件，不带聊天历史。',
  ),
  'waste.remedy.slow': word<Period>(
    (v) => `It has no history already, so shorten the workspace files, or have ${v.period} between runs.`,
    (v) => `它已不带历史，可以精简工作区文件，或改为每隔 ${v.period} 运行。`,
  ),
  'waste.remedy.off': word<Period>(
    'Its turns show the error. Turn it off until that is mended.',
    '可在它的回合中查看错误。修复之前先把它关掉。',
  ),
  'waste.remedy.byHand': word<{ remedy: string; key: string; value: string; agentId: string }>(
    (v) => `${v.remedy} ${v.agentId} has a heartbeat block of its own in the config: set ${v.key} to ${v.value} there.`,
    (v) => `${v.remedy}${v.agentId} 在配置中有自己的 heartbeat 块：请在那里把 ${v.key} 设为 ${v.value}。`,
  ),
  'waste.remedy.job.large': word(
    'Shorten its prompt or the workspace files, or give it a session of its own. Pause it until then.',
    '请精简它的提示或工作区文件，或让它使用单独的会话。在此之前可以先暂停。',
  ),
  'waste.remedy.job.failing': word(
    'Its turns show the error. Pause it until that is mended.',
    '可在它的回合中查看错误。修复之前可以先暂停。',
  ),
  'waste.remedy.job.builtIn': word(
    'OpenClaw makes this job from its config, and lets no other program pause it. Change it in that config.',
    '此任务由 OpenClaw 根据其配置生成，不允许其他程序暂停。请在该配置中修改。',
  ),
  'waste.remedy.inChat': word(
    'A job runs inside this chat, with all its history. Give the job a session of its own in OpenClaw, or reset the chat.',
    '有任务在这个聊天中运行，并带上全部历史。请在 OpenClaw 中让该任务使用单独的会话，或重置此聊天。',
  ),
  'waste.remedy.reset': word<{ name: string }>(
    (v) => `Every turn pays for its whole context again. Resetting ${v.name} starts it from an empty one.`,
    (v) => `每个回合都要为整个上下文重新付费。重置 ${v.name} 可让它从空的上下文开始。`,
  ),
  'waste.remedy.budget': word(
    'Its turns show the cause. A daily budget tells you on the day itself.',
    '可在当天的回合中查看原因。设置每日预算后，当天就会收到通知。',
  ),
  'waste.remedy.look': word('Its dearest turns show the cause.', '可在当天最贵的回合中查看原因。'),

  'waste.turns': word('See turns', '查看回合'),
  'waste.fix.isolate': word('Isolate the heartbeat', '隔离心跳'),
  'waste.fix.slow': word('Run it less often', '降低频率'),
  'waste.fix.off': word('Turn the heartbeat off', '关闭心跳'),
  'waste.fix.pause': word('Pause the job', '暂停任务'),
  'waste.fix.budget': word('Set a budget', '设置预算'),
  'waste.fix.reset': word('Reset the chat', '重置聊天'),
  'waste.fix.everyAgent': word(
    'This changes the default for every agent’s heartbeat.',
    '这会更改所有智能体心跳的默认设置。',
  ),
  'waste.fix.saved': word('The heartbeat was changed', '心跳设置已更改'),
  'waste.pause.about': word<{ name: string }>(
    (v) =>
      `${v.name} will not run on its schedule. Its settings and earlier runs stay, and the Gateway screen can resume it.`,
    (v) => `${v.name} 将不再按计划运行。它的设置和以往的运行都会保留，可在“网关”页面恢复。`,
  ),
  'waste.pause.done': word<{ name: string }>(
    (v) => `${v.name} is paused`,
    (v) => `${v.name} 已暂停`,
  ),
  'waste.pause.pause': word('Pause', '暂停'),
  'waste.pause.resume': word('Resume', '恢复'),
};
