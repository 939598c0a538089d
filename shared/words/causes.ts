import { word } from './word';

/** Why the system or another program failed. Each is a clause, for a sentence that says what could not be done. */
export const causeWords = {
  'cause.missing': word('there is no such file or folder', '没有这个文件或文件夹'),
  'cause.denied': word('permission is lacking', '没有权限'),
  'cause.readOnly': word('the disk is read-only', '磁盘是只读的'),
  'cause.full': word('no room is left', '没有剩余空间'),
  'cause.isFolder': word('a folder stands where a file should be', '应为文件，实际却是文件夹'),
  'cause.notFolder': word('a file stands where a folder should be', '应为文件夹，实际却是文件'),
  'cause.taken': word('that name is taken', '该名称已被占用'),
  'cause.busy': word('another program is using it', '另一个程序正在使用它'),
  'cause.tooManyOpen': word('too many files are open', '打开的文件太多'),
  'cause.loop': word('its links lead in a circle', '链接形成了循环'),
  'cause.longName': word('the name is too long', '名称太长'),
  'cause.disk': word('the disk reported a fault', '磁盘报告了故障'),

  'cause.notListening': word('nothing is listening there', '该地址没有程序在监听'),
  'cause.unknownHost': word('the host name was not found', '找不到该主机名'),
  'cause.noRoute': word('the network does not reach it', '网络无法到达该地址'),
  'cause.timedOut': word('no answer came in time', '等待应答超时'),
  'cause.cut': word('the connection was cut', '连接被切断'),
  'cause.certificate': word('its certificate is not trusted', '其证书不受信任'),
  'cause.notSecure': word('no secure connection could be made', '无法建立安全连接'),
  'cause.closed': word<{ closeCode: number }>(
    (v) => `the connection closed with code ${v.closeCode}`,
    (v) => `连接已关闭，代码 ${v.closeCode}`,
  ),
  'cause.status': word<{ status: number }>(
    (v) => `the address answered with status ${v.status}`,
    (v) => `该地址返回了状态码 ${v.status}`,
  ),
  'cause.badProxy': word(
    'the proxy that is set is not an http, https or socks5 address',
    '所设的代理不是 http、https 或 socks5 地址',
  ),
  'cause.proxyLogin': word(
    'it did not accept the user name and password, status 407',
    '它不接受该用户名和密码，状态码 407',
  ),
  'cause.proxy': word<{ host: string; cause: string }>(
    (v) => `the proxy ${v.host} failed: ${v.cause}`,
    (v) => `代理 ${v.host} 出错：${v.cause}`,
  ),
  'cause.notDiscordId': word<{ id: string }>(
    (v) => `${v.id} is not a Discord id`,
    (v) => `${v.id} 不是 Discord ID`,
  ),
  'cause.endedEarly': word('the stream ended before the reply did', '回复尚未结束，数据流就中断了'),
  'cause.otherFormat': word(
    'what came back is not in this API’s format, so check the provider’s address and API',
    '返回的内容不符合该 API 的格式，请检查提供方的地址和 API',
  ),

  'cause.said': word<{ detail: string }>(
    (v) => `the other side said “${v.detail}”`,
    (v) => `对方的答复是“${v.detail}”`,
  ),
  'cause.technical': word<{ detail: string }>(
    (v) => `technical detail: ${v.detail}`,
    (v) => `技术细节：${v.detail}`,
  ),
  'cause.coded': word<{ cause: string; place: string; systemCode: string }>(
    (v) => `${v.cause}${v.place && `: ${v.place}`}, code ${v.systemCode}`,
    (v) => `${v.cause}${v.place && `：${v.place}`}，代码 ${v.systemCode}`,
  ),
};
