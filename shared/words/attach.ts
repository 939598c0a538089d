import { word } from './word';

export const attachWords = {
  'attach.badAddress': word(
    'That is not a gateway address. It looks like wss://host or ws://127.0.0.1:18789, with no user name in it.',
    '这不是网关地址。地址形如 wss://host 或 ws://127.0.0.1:18789，且不含用户名。',
  ),
  'attach.plainText': word<{ host: string }>(
    (v) =>
      `ws:// is not encrypted: anyone on the network between here and ${v.host} can read the secret and the conversations. Prefer wss:// or an SSH tunnel.`,
    (v) => `ws:// 不加密：本机与 ${v.host} 之间网络上的任何人都能读到密钥和对话。建议改用 wss:// 或 SSH 隧道。`,
  ),
  'attach.plainRefused': word<{ url: string }>(
    (v) => `${v.url} is not encrypted, and is not an address of a private network. Use wss:// or an SSH tunnel.`,
    (v) => `${v.url} 不加密，也不是专用网络地址。请使用 wss:// 或 SSH 隧道。`,
  ),
  'attach.connecting': word<{ url: string }>(
    (v) => `Connecting to OpenClaw at ${v.url}.`,
    (v) => `正在连接 ${v.url} 上的 OpenClaw。`,
  ),
  'attach.unreachable': word<{ url: string; detail: string }>(
    (v) => `No gateway answers at ${v.url} (${v.detail}).`,
    (v) => `${v.url} 上没有网关响应（${v.detail}）。`,
  ),
  'attach.lost': word<{ url: string }>(
    (v) => `The connection to ${v.url} was lost. Tidewatch is trying again.`,
    (v) => `与 ${v.url} 的连接已断开，Tidewatch 正在重试。`,
  ),
  'attach.wrongSecret': word<{ url: string }>(
    (v) => `The gateway at ${v.url} did not accept that token or password. It is under gateway.auth in its config.`,
    (v) => `${v.url} 上的网关不接受该令牌或密码。正确的值在其配置的 gateway.auth 下。`,
  ),
  'attach.needsToken': word<{ url: string }>(
    (v) => `The gateway at ${v.url} asks for a token: gateway.auth.token in its config.`,
    (v) => `${v.url} 上的网关需要令牌：即其配置中的 gateway.auth.token。`,
  ),
  'attach.needsPassword': word<{ url: string }>(
    (v) => `The gateway at ${v.url} asks for a password: gateway.auth.password in its config.`,
    (v) => `${v.url} 上的网关需要密码：即其配置中的 gateway.auth.password。`,
  ),
  'attach.pairing': word<{ requestId: string }>(
    (v) =>
      `The gateway is waiting for this device to be approved. On its machine, run "openclaw devices approve ${v.requestId}".`,
    (v) => `网关正在等待批准此设备。请在网关所在的机器上运行 “openclaw devices approve ${v.requestId}”。`,
  ),
  'attach.protocol': word<{ theirs: string; ours: number }>(
    (v) =>
      `The gateway speaks protocol ${v.theirs}, and this Tidewatch speaks ${v.ours}. Update whichever of them is older.`,
    (v) => `网关使用协议 ${v.theirs}，而此 Tidewatch 使用协议 ${v.ours}。请升级其中较旧的一方。`,
  ),
  'attach.missingScope': word<{ scope: string }>(
    (v) => `The gateway has not granted this device the scope ${v.scope}.`,
    (v) => `网关没有授予此设备 ${v.scope} 权限。`,
  ),
  'attach.refused': word<{ detail: string }>(
    (v) => `OpenClaw refused: ${v.detail}`,
    (v) => `OpenClaw 拒绝了请求：${v.detail}`,
  ),
  'attach.noAnswer': word<{ method: string }>(
    (v) => `OpenClaw did not answer ${v.method}, so it is not known whether that took effect.`,
    (v) => `OpenClaw 没有响应 ${v.method}，因此不确定是否已生效。`,
  ),
  'attach.otherHome': word<{ url: string; dir: string }>(
    (v) => `The gateway at ${v.url} runs on another home (${v.dir}), so Tidewatch will not act through it.`,
    (v) => `${v.url} 上的网关使用的是另一个目录（${v.dir}），因此 Tidewatch 不会通过它操作。`,
  ),
  'attach.notAttached': word<{ owner: string; problem: string }>(
    (v) => `${v.owner} ${v.problem}`,
    (v) => `${v.owner}${v.problem}`,
  ),
  'attach.attached': word<{ version: string; url: string }>(
    (v) => `OpenClaw ${v.version} at ${v.url} owns these sessions, and every change goes through it.`,
    (v) => `这些会话属于 ${v.url} 上的 OpenClaw ${v.version}，所有更改都通过它进行。`,
  ),
  'attach.zoneUnknown': word(
    "The gateway's time zone could not be read, so daily resets are worked out in this machine's.",
    '无法读取网关的时区，因此每日重置按本机时区推算。',
  ),
  'attach.partly': word<{ done: number; total: number; problem: string }>(
    (v) => `Stopped after ${v.done} of ${v.total} sessions. ${v.problem}`,
    (v) => `在处理了 ${v.total} 个会话中的 ${v.done} 个后停止。${v.problem}`,
  ),
  'attach.rowFailed': word<{ key: string; problem: string }>(
    (v) => `${v.key}: ${v.problem}`,
    (v) => `${v.key}：${v.problem}`,
  ),
  'attach.notCompacted': word<{ detail: string }>(
    (v) => `OpenClaw did not compact this conversation (${v.detail}).`,
    (v) => `OpenClaw 没有压缩这段对话（${v.detail}）。`,
  ),
  'attach.configChanged': word(
    "The gateway's config has changed since this preview. Nothing was saved; review the changes again.",
    '网关的配置在预览之后已更改。未保存任何内容，请重新查看更改。',
  ),
  'attach.configNote': word(
    'OpenClaw saves this itself. It rewrites the whole file as plain JSON, so any comments in it are lost.',
    '此更改由 OpenClaw 自行保存。它会把整个文件重写为纯 JSON，其中的注释将丢失。',
  ),
  'attach.rowsOnly': word(
    "Through OpenClaw, a cleanup takes sessions only, and those that it removes cannot be put back. Files, missing transcripts and the disk budget are left to OpenClaw's own maintenance.",
    '通过 OpenClaw 清理时只处理会话，已移除的会话无法放回。文件、缺失的对话记录和磁盘配额由 OpenClaw 自己的维护处理。',
  ),
  'attach.nothingToUndo': word('There is no cleanup to undo.', '没有可撤销的清理。'),
  'attach.notOpened': word(
    'OpenClaw does not open this message over its socket. Open the home on the gateway’s machine to read it.',
    'OpenClaw 不通过连接打开这条消息。请在网关所在的机器上打开目录来阅读。',
  ),
  'attach.searchIncomplete': word(
    'OpenClaw is still indexing its conversations, so some matches may be missing.',
    'OpenClaw 仍在为对话建立索引，可能遗漏部分结果。',
  ),
  'attach.no.dock': word(
    'OpenClaw has no call that moves a chat’s replies to another channel. Only Tidewatch’s own gateway can dock.',
    'OpenClaw 不支持把聊天的回复改发到另一个渠道。只有 Tidewatch 自带的网关可以停靠。',
  ),
  'attach.no.restore': word(
    'OpenClaw 2026.7 has no call that restores a conversation. Stop it, and Tidewatch can restore one from the home’s files.',
    'OpenClaw 2026.7 没有可恢复对话的调用。停止它之后，Tidewatch 可以从目录中的文件恢复。',
  ),
  'attach.no.rowless': word(
    'OpenClaw cannot bring back a session that it has deleted.',
    'OpenClaw 无法找回它已删除的会话。',
  ),
  'attach.no.ticks': word(
    'OpenClaw’s own maintenance does not know of it, and may still remove those sessions.',
    'OpenClaw 自己的维护并不知道这些选择，仍可能移除这些会话。',
  ),
  'attach.no.reroute': word(
    'A running OpenClaw offers no way to change where a session replies. You can still reset the session.',
    '运行中的 OpenClaw 不支持更改会话的回复去向。你仍然可以重置该会话。',
  ),
  'attach.no.undo': word(
    'A cleanup made through OpenClaw keeps no trash, so what it removed cannot be put back.',
    '通过 OpenClaw 进行的清理不保留回收站，因此已移除的内容无法放回。',
  ),
  'attach.no.archive': word(
    'OpenClaw does not list earlier conversations over its socket.',
    'OpenClaw 不通过连接提供早先的对话列表。',
  ),
  'attach.no.search': word(
    "This OpenClaw cannot search conversations. Open its home on the gateway's machine to search the files.",
    '此版本的 OpenClaw 无法搜索对话。请在网关所在的机器上打开其目录来搜索文件。',
  ),
  'attach.no.files': word(
    'Tidewatch changes no file of a home while OpenClaw owns it.',
    '目录归 OpenClaw 所有期间，Tidewatch 不会更改其中的任何文件。',
  ),
  'attach.no.command': word(
    'OpenClaw takes this form of the command only in the chat itself.',
    'OpenClaw 只在聊天中接受这种形式的命令。',
  ),
  'attach.no.openClaw': word('No OpenClaw is attached.', '未连接 OpenClaw。'),
  'attach.no.ownGateway': word(
    'OpenClaw is the gateway here. Its models, channels, cron jobs and webhooks are set up in OpenClaw.',
    '这里的网关是 OpenClaw。模型、渠道、定时任务和 Webhook 请在 OpenClaw 中设置。',
  ),
};
