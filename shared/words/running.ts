import { count, word } from './word';

export const runningWords = {
  'run.label': word('Running turn', '正在进行的回合'),
  'run.toolCalls': word<{ amount: number }>(
    (v) => count(v.amount, 'tool call'),
    (v) => `${v.amount} 次工具调用`,
  ),
  'run.stop': word('Stop', '停止'),
  'run.stopNamed': word<{ name: string }>(
    (v) => `Stop the turn in “${v.name}”`,
    (v) => `停止 “${v.name}” 中的回合`,
  ),
  'run.stopped': word('Stopped', '已停止'),
  'run.stoppedIn': word<{ name: string }>(
    (v) => `Stopped the turn in “${v.name}”`,
    (v) => `已停止 “${v.name}” 中的回合`,
  ),
  'run.none': word('No turn was running.', '没有正在进行的回合。'),
  'run.notStoppable': word(
    'The turn is still running: this OpenClaw does not let a client stop one that a channel began. Send /stop in the chat itself.',
    '回合仍在进行：此版本的 OpenClaw 不允许客户端停止由渠道发起的回合。请在聊天中发送 /stop。',
  ),
  'run.notEnded': word(
    'OpenClaw was asked to stop the turn, and still reports it as running.',
    '已请求 OpenClaw 停止该回合，但它仍报告回合在进行。',
  ),
  'run.failed': word<{ detail: string }>(
    (v) => `The turn failed: ${v.detail}`,
    (v) => `回合失败：${v.detail}`,
  ),
  'command.stop': word('Stop the turn that is running', '停止正在进行的回合'),
  'say.stopped': word('The reply was stopped.', '回复已停止。'),
  'turn.stopped': word('The turn was stopped.', '回合已停止。'),
};
