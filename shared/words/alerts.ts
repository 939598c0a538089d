import { capitalised, word } from './word';

export const alertWords = {
  'alert.resetTitle': word('A chat is about to reset', '有聊天即将重置'),
  'alert.resetsTitle': word<{ n: number }>(
    (v) => `${v.n} chats are about to reset`,
    (v) => `${v.n} 个聊天即将重置`,
  ),
  'alert.contextTitle': word('A context is nearly full', '有上下文即将用满'),
  'alert.deliveryTitle': word('A reply was not delivered', '有回复未能送达'),
  'alert.budgetTitle': word('Today is over the daily budget', '今天已超出每日预算'),
  'alert.longTurnTitle': word('A turn is running unusually long', '有回合运行时间异常长'),
  'alert.longTurn': word<{ name: string; minutes: number }>(
    (v) => `${v.name} has been running for ${v.minutes} min. Click to see it, or stop it.`,
    (v) => `${v.name} 已运行 ${v.minutes} 分钟。点击可查看或停止。`,
  ),
  'alert.severalTitle': word<{ n: number }>(
    (v) => `${v.n} things need your attention`,
    (v) => `有 ${v.n} 件事需要留意`,
  ),
  'alert.reset': word<{ name: string; minutes: number }>(
    (v) => `${v.name} resets in ${v.minutes} min.`,
    (v) => `${v.name} 将在 ${v.minutes} 分钟后重置。`,
  ),
  'alert.context': word<{ name: string; percent: number }>(
    (v) => `${v.name} has used ${v.percent}% of its context.`,
    (v) => `${v.name} 已用去 ${v.percent}% 的上下文。`,
  ),
  'alert.contextEstimate': word<{ name: string; percent: number }>(
    (v) => `${v.name} has used an estimated ${v.percent}% of its context.`,
    (v) => `${v.name} 估计已用去 ${v.percent}% 的上下文。`,
  ),
  'alert.delivery': word<{ name: string }>(
    (v) => `A reply to ${v.name} was not delivered.`,
    (v) => `发给 ${v.name} 的回复未能送达。`,
  ),
  'alert.deliveryUnnamed': word('A message was not delivered.', '有一条消息未能送达。'),
  'alert.channel': word<{ channel: string }>(
    (v) => `${capitalised(v.channel)} is down`,
    (v) => `${capitalised(v.channel)} 已中断`,
  ),
  'alert.channelWhy': word<{ channel: string; why: string }>(
    (v) => `${capitalised(v.channel)}: ${v.why}`,
    (v) => `${capitalised(v.channel)}：${v.why}`,
  ),
  'alert.more': word<{ more: number }>(
    (v) => `And ${v.more} more.`,
    (v) => `另有 ${v.more} 项。`,
  ),
  'alert.servingStopped': word('Tidewatch has stopped serving', 'Tidewatch 已停止服务'),
  'alert.stillServing': word('Tidewatch is still serving', 'Tidewatch 仍在提供服务'),
  'alert.stillServingHow': word(
    'Open or quit it from the tray icon, or start it again to bring the window back.',
    '可从托盘图标打开或退出，再次启动也能找回窗口。',
  ),

  'tray.nextReset': word<{ name: string; time: string }>(
    (v) => `Next reset: ${v.name}, ${v.time}`,
    (v) => `下次重置：${v.name}，${v.time}`,
  ),
  'tray.noReset': word('No reset is coming up', '没有即将到来的重置'),
  'tray.fullest': word<{ name: string; percent: number; estimated: boolean }>(
    (v) => `Fullest context: ${v.name}, ${v.estimated ? 'about ' : ''}${v.percent}%`,
    (v) => `最满的上下文：${v.name}，${v.estimated ? '约 ' : ''}${v.percent}%`,
  ),
  'tray.serving': word<{ home: string }>(
    (v) => `Serving ${v.home}`,
    (v) => `正在为 ${v.home} 提供服务`,
  ),
  'tray.demo': word('Demo', '演示'),
  'tray.open': word('Open Tidewatch', '打开 Tidewatch'),
  'tray.quitServing': word('Stop Serving and Quit', '停止服务并退出'),
};
