import { count, word } from './word';

export const healthWords = {
  'health.again': word('Check again', '重新检查'),
  'health.checking': word('Checking the home…', '正在检查此目录…'),
  'health.sound': word('Nothing needs attention', '没有需要处理的问题'),
  'health.sound.aboutDatabase': word<{ sessions: number }>(
    (v) =>
      `Tidewatch checked the config, file permissions and ${count(v.sessions, 'session')}: who shares a context, who may write, reply routes and limits.`,
    (v) =>
      `已检查配置、文件权限和 ${v.sessions.toLocaleString('en')} 个会话：谁共用上下文、谁能发消息、回复路由以及各项上限。`,
  ),
  'health.sound.about': word<{ sessions: number }>(
    (v) =>
      `Tidewatch checked the config, the files and ${count(v.sessions, 'session')}: who shares a context, who may write, reply routes, limits and damage.`,
    (v) =>
      `已检查配置、文件和 ${v.sessions.toLocaleString('en')} 个会话：谁共用上下文、谁能发消息、回复路由、各项上限以及文件损坏。`,
  ),
  'health.critical': word('Critical', '严重'),
  'health.warn': word('Warning', '警告'),
  'health.info': word('Note', '提示'),
  'health.count.critical': word<{ amount: number }>(
    (v) => `${v.amount.toLocaleString('en')} critical`,
    (v) => `${v.amount.toLocaleString('en')} 项严重`,
  ),
  'health.count.warn': word<{ amount: number }>(
    (v) => `${count(v.amount, 'warning')}`,
    (v) => `${v.amount.toLocaleString('en')} 项警告`,
  ),
  'health.count.info': word<{ amount: number }>(
    (v) => `${count(v.amount, 'note')}`,
    (v) => `${v.amount.toLocaleString('en')} 项提示`,
  ),
  'health.evidence': word('Evidence', '依据'),
  'health.fix.repair': word('Preview the fix…', '预览修复…'),
  'health.fix.rules': word('Preview in Rules', '在规则中预览'),
  'health.fix.session': word('Open the session', '打开会话'),
  'health.fix.cleanup': word('Preview the cleanup', '预览清理'),
  'health.fix.recover': word('Recover…', '恢复会话库…'),
  'health.fix.gateway': word('Open the Gateway screen', '打开网关页面'),
  'health.fix.archive': word('Open the Archive', '打开归档'),
  'health.fix.config-file': word('Show the file', '显示文件'),
  'health.repair.about': word('This is all that will change.', '以下是将要进行的全部更改。'),
  'health.repair.apply': word('Apply the fix', '应用修复'),
  'health.repaired': word('Fixed', '已修复'),
};
