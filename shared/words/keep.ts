import { word } from './word';

type Named = { name: string };

export const keepWords = {
  'reset.kept': word<{ rule: string }>(
    (v) => `Put off by a keep: ${v.rule}`,
    (v) => `已因保留而推迟：${v.rule}`,
  ),
  'reset.keptForGood': word('Kept until it is released', '保留至解除为止'),
  'keep.no.rerun': word(
    'Every run here starts a new conversation, so there is none to keep.',
    '这里每次运行都会开始新的对话，没有可保留的对话。',
  ),
  'keep.no.conversation': word('This session has no conversation yet.', '此会话还没有对话。'),
  'attach.no.keep': word(
    'OpenClaw decides the resets here, and has no way to keep one chat. Change its reset rules instead.',
    '这里的重置由 OpenClaw 决定，它无法单独保留某个聊天。请改为修改重置规则。',
  ),
  'keep.notOpenClaw': word(
    'The keep is in Tidewatch’s own files. OpenClaw will not honour it if it takes over this home.',
    '保留记录在 Tidewatch 自己的文件中。若 OpenClaw 接管此目录，它不会遵守。',
  ),
  'report.kept': word<{ until: string }>(
    (v) => `Kept: ${v.until}`,
    (v) => `已保留：${v.until}`,
  ),

  'keep.open': word('Keep…', '保留…'),
  'keep.change': word('Change the keep…', '更改保留…'),
  'keep.named': word<Named>(
    (v) => `Keep ${v.name}…`,
    (v) => `保留 ${v.name}…`,
  ),
  'keep.rules': word('Edit the reset rules', '编辑重置规则'),
  'keep.title': word<Named>(
    (v) => `Keep the conversation in ${v.name}?`,
    (v) => `保留 ${v.name} 的对话？`,
  ),
  'keep.confirm': word('Keep', '保留'),
  'keep.period': word('How long', '保留多久'),
  'keep.hour': word('For an hour', '一小时'),
  'keep.day': word('Until tomorrow', '到明天'),
  'keep.week': word('For a week', '一周'),
  'keep.released': word('Until released', '直到解除'),
  'keep.release': word('Release', '解除保留'),
  'keep.releaseMenu': word('Release the keep', '解除保留'),
  'keep.revives': word(
    'It has expired, but no message has ended it yet. Once it is kept, the next one continues it.',
    '它已过期，但还没有消息结束它。保留之后，下一条消息会继续这段对话。',
  ),
  'keep.noEnd': word('No end is set', '不设期限'),
  'keep.effect': word(
    'No rule resets it meanwhile, and cleanup spares it. /new or Reset still ends it.',
    '在此期间任何规则都不会重置它，清理也会跳过它。/new 或“重置”仍会结束它。',
  ),
  'keep.done': word<Named & { until: string }>(
    (v) => `${v.name} is kept ${v.until}`,
    (v) => `已保留 ${v.name}，${v.until}`,
  ),
  'keep.ended': word<Named>(
    (v) => `${v.name} follows its rule again`,
    (v) => `${v.name} 已恢复遵循规则`,
  ),
  'keep.kept': word('Kept', '已保留'),
  'keep.untilReleased': word('until released', '直到解除'),
  'keep.until': word<{ time: string }>(
    (v) => `until ${v.time}`,
    (v) => `至 ${v.time}`,
  ),
  'reset.endsKeep': word('The keep ends with this conversation.', '保留随这段对话一起结束。'),
  'alert.keepIt': word('Click to keep it.', '点击即可保留。'),
  'alert.keepThem': word('Click to choose which to keep.', '点击选择要保留的聊天。'),
};
