import { capitalised, count, word } from './word';

export const troubleWords = {
  'trouble.noCause': word('No cause was recorded.', '未记录原因。'),
  'trouble.row.run': word<{ why: string }>(
    (v) => `Failed: ${v.why}`,
    (v) => `失败：${v.why}`,
  ),
  'trouble.row.channel': word<{ channel: string; why: string }>(
    (v) => `${capitalised(v.channel)} is down: ${v.why}`,
    (v) => `${capitalised(v.channel)} 已中断：${v.why}`,
  ),
  'trouble.named': word<{ name: string; why: string }>(
    (v) => `${v.name}: ${v.why}`,
    (v) => `${v.name}：${v.why}`,
  ),
  'trouble.andMore': word<{ first: string; more: number }>(
    (v) => `${v.first}, and ${v.more} more`,
    (v) => `${v.first}，另有 ${v.more} 项`,
  ),

  'trouble.gone': word('OpenClaw does not answer', 'OpenClaw 没有响应'),
  'trouble.gone.stopped': word(
    'It has stopped, and nothing serves this home.',
    '它已停止，目前没有程序为此目录提供服务。',
  ),

  'trouble.turns': word('Turns are failing', '回合持续失败'),
  'trouble.turns.detail': word(
    'The latest turn of these sessions failed, and the model has not answered since.',
    '这些会话的最近一个回合失败了，此后模型没有再回复过。',
  ),
  'trouble.turns.fix': word(
    'Put the cause right with the provider, or change the session’s model.',
    '请在提供方那里排除原因，或更改会话的模型。',
  ),
  'trouble.leftUnanswered': word<{ amount: number }>(
    (v) => `The latest turn failed in ${count(v.amount, 'session')}`,
    (v) => `${v.amount} 个会话的最近一个回合失败了`,
  ),
  'trouble.leftUnanswered.detail': word(
    'The model has answered elsewhere since. These messages got no reply.',
    '此后模型在别处回复过，但这些消息没有得到回复。',
  ),
  'trouble.leftUnanswered.fix': word('Look at what was asked.', '请查看当时的消息。'),

  'trouble.jobs': word<{ amount: number }>(
    (v) => (v.amount === 1 ? 'A cron job is failing' : `${v.amount} cron jobs are failing`),
    (v) => `${v.amount} 个定时任务失败`,
  ),
  'trouble.jobs.detail': word('The latest run came to nothing.', '最近一次运行没有结果。'),
  'trouble.jobs.fix': word('The Gateway screen shows when it runs next.', '网关页面显示了它下次运行的时间。'),
  'trouble.channel.fixInOpenClaw': word(
    'Put it right in OpenClaw. The Gateway screen shows its state.',
    '请在 OpenClaw 中修正。网关页面显示其状态。',
  ),

  'openclaw.builtIn': word('Set in OpenClaw’s config', '由 OpenClaw 的配置决定'),
  'openclaw.cronOff': word('cron.enabled is false', 'cron.enabled 为 false'),
  'openclaw.listedWhenAttached': word(
    'Its channels and cron jobs are listed here once it runs and Tidewatch is attached.',
    '待它运行且 Tidewatch 连接之后，这里会列出它的渠道和定时任务。',
  ),
  'openclaw.summary': word('OpenClaw’s channels and cron jobs', 'OpenClaw 的渠道和定时任务'),
  'openclaw.said': word<{ detail: string }>(
    (v) => v.detail,
    (v) => v.detail,
  ),
  'openclaw.noChannels': word('OpenClaw has no channel set up.', 'OpenClaw 没有设置任何渠道。'),
  'openclaw.noJobs': word('OpenClaw has no cron job.', 'OpenClaw 没有定时任务。'),
  'openclaw.notStarted': word('OpenClaw has not started it.', 'OpenClaw 尚未启动它。'),
  'openclaw.lastInbound': word<{ when: string }>(
    (v) => `Last message in: ${v.when}`,
    (v) => `最近收到消息：${v.when}`,
  ),
  'openclaw.every': word<{ period: string }>(
    (v) => `every ${v.period}`,
    (v) => `每 ${v.period}`,
  ),
  'openclaw.once': word('once', '仅一次'),
  'openclaw.failedRuns': word<{ amount: number }>(
    (v) => `${v.amount} in a row`,
    (v) => `连续 ${v.amount} 次`,
  ),
};
