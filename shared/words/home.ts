import { word } from './word';

export const homeWords = {
  'home.openclawRunning': word<{ pid: number }>(
    (v) => `OpenClaw is running on this home (process ${v.pid}), so Tidewatch will not write its files.`,
    (v) => `OpenClaw 正在使用此目录（进程 ${v.pid}），因此 Tidewatch 不会写入其文件。`,
  ),
  'home.openclawOnPort': word<{ port: number }>(
    (v) => `OpenClaw is running on this home (port ${v.port}), so Tidewatch will not write its files.`,
    (v) => `OpenClaw 正在使用此目录（端口 ${v.port}），因此 Tidewatch 不会写入其文件。`,
  ),
  'home.unknownGateway': word<{ port: number }>(
    (v) => `A gateway answers on port ${v.port}, and it may be using this home. Stop it to make changes here.`,
    (v) => `端口 ${v.port} 上有网关在运行，它可能正在使用此目录。请先停止它，再在此处更改。`,
  ),
  'home.sqliteStopped': word(
    'OpenClaw is not running, and only it may change its database. Start it with "openclaw gateway run".',
    'OpenClaw 未运行，而只有它能更改其数据库。请用 “openclaw gateway run” 启动它。',
  ),
  'home.sqliteUnclear': word<{ file: string }>(
    (v) => `${v.file} has unfinished writes, so it is unclear which OpenClaw owns this home. Start OpenClaw once.`,
    (v) => `${v.file} 有未完成的写入，无法判断此目录属于哪个版本的 OpenClaw。请先启动一次 OpenClaw。`,
  ),
  'home.servedElsewhere': word<{ pid: number }>(
    (v) => `Another Tidewatch (process ${v.pid}) is serving this home.`,
    (v) => `另一个 Tidewatch（进程 ${v.pid}）正在为此目录提供服务。`,
  ),
  'home.peerUnreachable': word<{ pid: number; port: number }>(
    (v) => `The Tidewatch that serves this home (process ${v.pid}) does not answer on port ${v.port}.`,
    (v) => `为此目录提供服务的 Tidewatch（进程 ${v.pid}）在端口 ${v.port} 上没有响应。`,
  ),
  'home.configBroken': word<{ problem: string }>(
    (v) => `Nothing can be changed until the config is mended. ${v.problem}`,
    (v) => `修复配置之前无法做任何更改。${v.problem}`,
  ),
  'home.missing': word<{ dir: string }>(
    (v) => `There is no home at ${v.dir}. Name one with --state-dir, or run "tidewatch" to start one.`,
    (v) => `${v.dir} 不存在。请用 --state-dir 指定目录，或运行 “tidewatch” 新建一个。`,
  ),
  'home.gone': word<{ dir: string }>(
    (v) => `The home at ${v.dir} is gone: moved, renamed or unmounted. Nothing is written until it is back.`,
    (v) => `${v.dir} 处的目录不见了：可能被移动、重命名或卸载。它回来之前不会写入任何内容。`,
  ),
  'home.notHome': word<{ dir: string }>(
    (v) => `${v.dir} is not a home: it has no openclaw.json and no agents folder.`,
    (v) => `${v.dir} 不是状态目录：其中既没有 openclaw.json，也没有 agents 文件夹。`,
  ),
  'home.insideHome': word<{ dir: string; above: string }>(
    (v) => `${v.dir} is not a home, but a folder inside one. The home is ${v.above}.`,
    (v) => `${v.dir} 不是状态目录，只是其中的一个文件夹。真正的目录是 ${v.above}。`,
  ),
  'home.notFolder': word<{ dir: string }>(
    (v) => `${v.dir} is a file, and a home is a folder.`,
    (v) => `${v.dir} 是文件，而不是文件夹。`,
  ),
  'store.missing': word<{ file: string }>(
    (v) => `There is no store at ${v.file}.`,
    (v) => `${v.file} 不存在。`,
  ),
  'home.clockLeapt': word(
    'The clock has leapt ahead by more than a day. In case it is wrong, automatic maintenance waits for an hour.',
    '时钟向前跳了一天以上。为防止时间有误，自动维护将暂停一小时。',
  ),
  'home.unknownAgent': word<{ agentId: string; known: string }>(
    (v) => `There is no agent "${v.agentId}". This home has: ${v.known}.`,
    (v) => `没有名为 “${v.agentId}” 的智能体。此目录中有：${v.known}。`,
  ),
  'home.unknownSession': word<{ key: string }>(
    (v) => `There is no session "${v.key}".`,
    (v) => `没有会话 “${v.key}”。`,
  ),
  'home.sessionChanged': word(
    'This session has moved on to another conversation since it was shown. Nothing was changed.',
    '该会话在显示之后已换成另一段对话，未做任何更改。',
  ),
  'home.labelTaken': word<{ label: string }>(
    (v) => `Another session is already called "${v.label}".`,
    (v) => `已有另一个会话叫 “${v.label}”。`,
  ),
  'home.mainNotDeletable': word(
    'The main session cannot be deleted. Reset it instead.',
    '主会话不能删除，请改用重置。',
  ),
  'store.unreadable': word<{ file: string; detail: string }>(
    (v) => `Store unreadable: ${v.file} (${v.detail}). It is left as it is, and nothing is written for this agent.`,
    (v) => `会话库无法读取：${v.file}（${v.detail}）。文件保持原样，不会为该智能体写入任何内容。`,
  ),
  'store.away': word<{ file: string }>(
    (v) => `The store ${v.file} is missing. Nothing is written for this agent until it is back, or recovered.`,
    (v) => `会话库 ${v.file} 不见了。在它回来或被恢复之前，不会为该智能体写入任何内容。`,
  ),
  'store.outOfReach': word<{ file: string }>(
    (v) =>
      `Store unreadable: ${v.file} leads to a place that is not there. It is left as it is, and nothing is written for this agent until that is back.`,
    (v) => `会话库无法读取：${v.file} 指向的位置不存在。它保持原样，在该位置恢复之前不会为该智能体写入任何内容。`,
  ),
  'store.standIn': word<{ file: string }>(
    (v) =>
      `session.store names ${v.file}, which is not found on this machine. The sessions kept in this home are shown instead, read-only. To make changes, correct or remove that setting.`,
    (v) =>
      `session.store 指向 ${v.file}，但本机上找不到它。现改为显示此目录中保存的会话，且为只读。如需更改，请更正或删除该设置。`,
  ),
  'store.noneListed': word(
    'Nothing is listed, because a store cannot be read.',
    '有会话库无法读取，因此没有可列出的内容。',
  ),
  'store.empty': word('the file is empty', '文件为空'),
  'store.notJson': word('it is cut off, or is not JSON', '文件被截断，或不是 JSON'),
  'store.notJsonAt': word<{ line: number }>(
    (v) => `at line ${v.line} it is cut off, or is not strict JSON, which allows no comment and no trailing comma`,
    (v) => `第 ${v.line} 行被截断，或不是严格的 JSON（不允许注释和末尾逗号）`,
  ),
  'store.notObject': word('it does not hold an object of sessions', '内容不是会话对象'),
  'store.notUtf8': word('it is not UTF-8 text', '不是 UTF-8 文本'),
  'store.tooLarge': word('it is larger than the limit of 500 MiB', '超过了 500 MiB 的上限'),
  'store.outside': word<{ file: string }>(
    (v) => `${v.file} lies outside this home, so it is read-only until you confirm that path (or pass it as --store).`,
    (v) => `${v.file} 位于此目录之外，确认该路径（或用 --store 指定）之前为只读。`,
  ),
  'store.changed': word<{ file: string }>(
    (v) => `Another program changed ${v.file} during this write. Nothing was overwritten; try again.`,
    (v) => `写入期间另一个程序修改了 ${v.file}。未覆盖任何内容，请重试。`,
  ),
  'store.unsafeId': word<{ key: string }>(
    (v) => `The row "${v.key}" has no usable session id.`,
    (v) => `会话 “${v.key}” 没有可用的会话 ID。`,
  ),
  // An earlier release, at the other end of a socket, names no holder.
  'file.locked': word<{ file: string; holder?: string }>(
    (v) => `${v.file} is ${v.holder ?? 'held by another process'}. Nothing was changed; try again once it is free.`,
    (v) => `${v.file} ${v.holder ?? '正被另一个进程占用'}。未做任何更改，请在它释放后重试。`,
  ),
  'file.ownDamaged': word<{ file: string }>(
    (v) => `${v.file} is damaged. It is left as it is; mend it or move it away.`,
    (v) => `${v.file} 已损坏。文件保持原样，请修复或移走它。`,
  ),
  'file.tooNew': word<{ file: string }>(
    (v) => `${v.file} was written by a newer Tidewatch. Update to use it.`,
    (v) => `${v.file} 由更新版本的 Tidewatch 写入，请先升级。`,
  ),
  'file.diskFull': word<{ detail: string }>(
    (v) => `The disk is full, so this was not saved (${v.detail}).`,
    (v) => `磁盘已满，未能保存（${v.detail}）。`,
  ),
  'file.denied': word<{ detail: string }>(
    (v) => `The system refused access, so this was not done (${v.detail}).`,
    (v) => `系统拒绝访问，操作未完成（${v.detail}）。`,
  ),
  'call.invalid': word<{ field: string; label?: string; detail: string }>(
    (v) => `${v.label ?? v.field} is not valid (${v.detail}).`,
    (v) => `${v.label ? `“${v.label}”` : `${v.field} `}无效（${v.detail}）。`,
  ),
  'field.text': word('The text', '文字'),
  'field.id': word('The id', 'ID'),
  'field.secret': word('The token or password', '令牌或密码'),
  'field.people': word('The list of people', '人员名单'),
  'field.other': word('What was entered', '所填内容'),
  'call.unknown': word<{ name: string }>(
    (v) => `There is no operation "${v.name}".`,
    (v) => `没有操作 “${v.name}”。`,
  ),
  'call.failed': word<{ detail: string }>(
    (v) => `Something went wrong that Tidewatch did not foresee. Technical detail: ${v.detail}`,
    (v) => `发生了 Tidewatch 未预料到的错误。技术细节：${v.detail}`,
  ),
  'call.notDone': word<{ cause: string }>(
    (v) => `This could not be done (${v.cause}).`,
    (v) => `操作未能完成（${v.cause}）。`,
  ),
};
