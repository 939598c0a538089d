import { word } from './word';

export const desktopWords = {
  'desktop.noDisplay': word(
    'There is no display here, so the window cannot open. The command line works without one: try "tidewatch status" or "tidewatch --help".',
    '此处没有显示器，无法打开窗口。命令行无需显示器：请试试 “tidewatch status” 或 “tidewatch --help”。',
  ),
  'desktop.cannotOpen': word<{ detail: string }>(
    (v) => `The window cannot open. ${v.detail}`,
    (v) => `无法打开窗口。${v.detail}`,
  ),
  'desktop.cannotStart': word<{ cause: string }>(
    (v) => `The window cannot open: Electron could not be started (${v.cause}).`,
    (v) => `无法打开窗口：Electron 未能启动（${v.cause}）。`,
  ),
  'desktop.exited': word<{ how: string; output: string }>(
    (v) => `The window ended unexpectedly (${v.how}).\n${v.output}`,
    (v) => `窗口意外退出（${v.how}）。\n${v.output}`,
  ),
  'desktop.untrustedSender': word('Only the Tidewatch window may ask for this.', '只有 Tidewatch 窗口可以发出此请求。'),
  'desktop.noHome': word('No home is open.', '尚未打开任何目录。'),
  'desktop.folderGone': word<{ dir: string }>(
    (v) => `There is no folder at ${v.dir}.`,
    (v) => `文件夹 ${v.dir} 不存在。`,
  ),
  'desktop.notReopened': word<{ problem: string }>(
    (v) => `The home that you had open last could not be opened. ${v.problem}`,
    (v) => `无法打开上次使用的目录。${v.problem}`,
  ),
  'desktop.notRecent': word<{ dir: string }>(
    (v) => `${v.dir} is not one of the recent homes.`,
    (v) => `${v.dir} 不在最近使用的目录中。`,
  ),
  'desktop.notOnThisMachine': word<{ location: string }>(
    (v) => `${v.location} is not a folder on this machine.`,
    (v) => `${v.location} 不是本机上的文件夹。`,
  ),
  'desktop.chooseHome': word('Open a home', '打开目录'),
  'desktop.chooseHiddenHome': word(
    'Open a home (Ctrl+H shows hidden folders)',
    '打开目录（按 Ctrl+H 显示隐藏的文件夹）',
  ),
  'desktop.chooseNewHome': word('Choose a folder for the new home', '为新目录选择文件夹'),
  'desktop.settingsUnreadable': word<{ keptAs: string; detail: string }>(
    (v) =>
      `The saved preferences could not be read (${v.detail}), so the defaults apply. The file is kept as ${v.keptAs}.`,
    (v) => `无法读取已保存的偏好设置（${v.detail}），已改用默认值。原文件保留为 ${v.keptAs}。`,
  ),
  'desktop.settingsUnsaved': word<{ file: string; detail: string }>(
    (v) => `Preferences could not be saved to ${v.file} (${v.detail}), and hold only until you quit.`,
    (v) => `无法将偏好设置保存到 ${v.file}（${v.detail}），退出后将失效。`,
  ),
  'desktop.recovered': word(
    'The window crashed and was reloaded. Saved conversations and serving were not affected; text not yet sent or saved is gone.',
    '窗口崩溃后已重新加载。已保存的对话和服务未受影响；尚未发送或保存的文字已丢失。',
  ),
  'desktop.keepsCrashing': word('The window keeps crashing', '窗口反复崩溃'),
  'desktop.keepsCrashingDetail': word<{ log: string }>(
    (v) => `Saved conversations are not affected. The log is at ${v.log}.`,
    (v) => `已保存的对话未受影响。日志位于 ${v.log}。`,
  ),
  'desktop.tryAgain': word('Try Again', '重试'),
  'desktop.serveNotResumed': word<{ problem: string }>(
    (v) => `Serve was left on for this home, but could not start. ${v.problem}`,
    (v) => `此目录的服务上次处于开启状态，但未能启动。${v.problem}`,
  ),
};
