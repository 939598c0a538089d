import { word } from './word';

export const shellWords = {
  'ui.cancel': word('Cancel', '取消'),
  'ui.close': word('Close', '关闭'),
  'ui.save': word('Save', '保存'),
  'ui.undo': word('Undo', '撤销'),
  'ui.retry': word('Try again', '重试'),
  'ui.copy': word('Copy', '复制'),
  'ui.copied': word('Copied', '已复制'),
  'ui.loading': word('Loading…', '正在加载…'),
  'ui.loadFailed': word('This could not be loaded', '无法加载'),
  'ui.unknown': word('unknown', '未知'),
  'ui.notifications': word('Notifications', '通知'),
  'ui.webChat': word('Web chat', '网页聊天'),
  'ui.seconds': word<{ n: number }>(
    (v) => `${v.n} s`,
    (v) => `${v.n} 秒`,
  ),
  'ui.minutes': word<{ n: number }>(
    (v) => `${v.n} min`,
    (v) => `${v.n} 分钟`,
  ),
  'ui.hours': word<{ n: number }>(
    (v) => `${v.n} h`,
    (v) => `${v.n} 小时`,
  ),
  'ui.days': word<{ n: number }>(
    (v) => `${v.n} d`,
    (v) => `${v.n} 天`,
  ),
  'ui.in': word<{ span: string }>(
    (v) => `in ${v.span}`,
    (v) => `${v.span}后`,
  ),
  'ui.ago': word<{ span: string }>(
    (v) => `${v.span} ago`,
    (v) => `${v.span}前`,
  ),
  'ui.justNow': word('just now', '刚刚'),

  'screen.sessions': word('Sessions', '会话'),
  'screen.schedule': word('Schedule', '时间表'),
  'screen.archive': word('Archive', '归档'),
  'screen.cleanup': word('Cleanup', '清理'),
  'screen.rules': word('Rules', '规则'),
  'screen.gateway': word('Gateway', '网关'),
  'screen.health': word('Health', '健康'),

  'mode.embedded': word('Embedded', '内置'),
  'mode.embedded.meaning': word("Tidewatch writes this home's files itself.", 'Tidewatch 直接写入此目录的文件。'),
  'mode.served': word('Through another Tidewatch', '经由另一个 Tidewatch'),
  'mode.served.meaning': word(
    'Every action goes through the Tidewatch that serves this home.',
    '所有操作都经由为此目录提供服务的 Tidewatch。',
  ),
  'mode.attached': word('Attached to OpenClaw', '已连接 OpenClaw'),
  'mode.attached.meaning': word("Every action goes through OpenClaw's gateway.", '所有操作都经由 OpenClaw 的网关。'),
  'mode.read-only': word('Read-only', '只读'),
  'mode.read-only.meaning': word('Nothing can be changed here.', '此处无法做任何更改。'),

  'shell.screens': word('Screens', '页面'),
  'shell.shortcuts': word('Shortcuts', '快捷键'),
  'shell.preferences': word('Preferences', '偏好设置'),
  'shell.search': word('Search or jump to…', '搜索或跳转…'),
  'shell.switchHome': word('Switch home', '切换目录'),
  'shell.newHome': word('Start a new home…', '新建目录…'),
  'shell.revealHome': word('Show in the file manager', '在文件管理器中显示'),
  'shell.closeHome': word('Close this home', '关闭此目录'),
  'shell.openFailed': word('This home could not be opened', '无法打开此目录'),
  'shell.demoHome': word('Sample home', '示例目录'),
  'shell.demoMark': word('Demo: nothing is kept', '演示：不保留任何内容'),
  'shell.serving': word<{ port: number }>(
    (v) => `Serving on port ${v.port}`,
    (v) => `正在端口 ${v.port} 上服务`,
  ),
  'shell.notServing': word('Not serving', '未在服务'),
  'shell.configBroken': word(
    'The config has a mistake, so resets are unknown and nothing can be changed',
    '配置有误，因此无法得知重置时间，也无法做任何更改',
  ),
  'shell.revealConfig': word('Show the file', '显示文件'),
  'shell.openArchive': word('Open the Archive', '打开归档'),
  'shell.storeOutside': word<{ path: string }>(
    (v) => `${v.path} lies outside this home, so its sessions are read-only.`,
    (v) => `${v.path} 位于此目录之外，因此其中的会话为只读。`,
  ),
  'shell.confirmPath': word('Confirm this path…', '确认此路径…'),
  'shell.confirmPathTitle': word('Write outside this home?', '要写入此目录之外的位置吗？'),
  'shell.confirmPathDetail': word<{ path: string }>(
    (v) =>
      `Resets, cleanups and new messages will change ${v.path}. If this home is a copy, that file may belong to the original.`,
    (v) => `重置、清理和新消息都会更改 ${v.path}。如果此目录是副本，该文件可能属于原目录。`,
  ),
  'shell.allowWriting': word('Allow writing', '允许写入'),

  'start.title': word('Welcome to Tidewatch', '欢迎使用 Tidewatch'),
  'start.pitch': word(
    "See when each of your agent's chats will forget, and why. Get any conversation back.",
    '看清智能体的每个聊天何时遗忘、为何遗忘，并找回任何一段对话。',
  ),
  'start.demo': word('Try the demo', '试用演示'),
  'start.demoDetail': word('A throwaway home with sample chats', '带有示例聊天的临时目录'),
  'start.open': word('Open a folder…', '打开文件夹…'),
  'start.openDetail': word(
    'An OpenClaw or Tidewatch home. Opening it changes nothing.',
    'OpenClaw 或 Tidewatch 的目录。打开不会更改任何内容。',
  ),
  'start.new': word('Start a new home', '新建目录'),
  'start.connect': word('Connect to a gateway…', '连接到网关…'),
  'start.connectDetail': word('An OpenClaw that runs on another machine', '在另一台机器上运行的 OpenClaw'),
  'start.recent': word('Recent homes', '最近的目录'),
  'start.homeMeaning': word(
    "A home is the folder that holds your agent's config and conversations.",
    '目录是存放智能体配置和对话的文件夹。',
  ),
  'start.openClawWarning': word(
    "This is OpenClaw's own folder. If you install OpenClaw later, it will ask to import what is here. Choose another folder to keep the two apart.",
    '这是 OpenClaw 自己的文件夹。如果以后安装 OpenClaw，它会要求导入这里的内容。要把两者分开，请选择其他文件夹。',
  ),
  'start.chooseFolder': word('Choose another folder…', '选择其他文件夹…'),
  'start.createHere': word('Start here', '在此新建'),
};
