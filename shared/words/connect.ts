import { word } from './word';

export const connectWords = {
  'connect.title': word('Connect to a gateway', '连接到网关'),
  'connect.description': word(
    'Watch and manage an OpenClaw that runs elsewhere. One that runs on the open home is attached by itself.',
    '查看和管理在别处运行的 OpenClaw。在当前目录上运行的 OpenClaw 会自动连接。',
  ),
  'connect.address': word('Address', '地址'),
  'connect.addressHint': word(
    "A host, a socket address, or the link to OpenClaw's own page.",
    '可以是主机名、连接地址或 OpenClaw 页面的链接。',
  ),
  'connect.kind': word('Sign in with', '验证方式'),
  'connect.token': word('Token', '令牌'),
  'connect.password': word('Password', '密码'),
  'connect.secretHint': word<{ kind: string }>(
    (v) => `gateway.auth.${v.kind} in the gateway's openclaw.json.`,
    (v) => `即网关 openclaw.json 中的 gateway.auth.${v.kind}。`,
  ),
  'connect.secretSaved': word('Saved. Leave empty to use it.', '已保存，留空即可使用。'),
  'connect.remember': word('Remember it on this computer', '在这台电脑上记住'),
  'connect.protected': word("It is encrypted with the system's keychain.", '将使用系统钥匙串加密。'),
  'connect.unprotected': word(
    'No keychain was found, so it would be saved unencrypted, in a file that only your account can read.',
    '没有找到钥匙串，因此会以未加密的形式保存在只有你的账户能读取的文件中。',
  ),
  'connect.secretLocked': word<{ url: string }>(
    (v) => `The keychain did not give back the secret saved for ${v.url}. Enter it again.`,
    (v) => `钥匙串未能提供为 ${v.url} 保存的密钥，请重新输入。`,
  ),
  'connect.allowPlainText': word('I trust this network', '我信任此网络'),
  'connect.switchTo': word<{ place: string }>(
    (v) => `Open ${v.place}`,
    (v) => `打开 ${v.place}`,
  ),
  'connect.recent': word('Recent gateways', '最近的网关'),
  'connect.forget': word<{ url: string }>(
    (v) => `Forget ${v.url}`,
    (v) => `移除 ${v.url}`,
  ),
  'connect.submit': word('Connect', '连接'),
  'connect.pairingTitle': word('Waiting for approval', '等待批准'),
  'connect.pairing': word(
    'OpenClaw lets a new device in from another machine only once you approve it. Run this on the gateway’s machine, and Tidewatch will connect by itself.',
    '来自其他机器的新设备需要经你批准，OpenClaw 才会放行。请在网关所在的机器上运行以下命令，Tidewatch 随后会自动连接。',
  ),
  'connect.zone': word<{ zone: string }>(
    (v) => `Gateway time ${v.zone}`,
    (v) => `网关时区 ${v.zone}`,
  ),
  'connect.zoneMeaning': word(
    "Daily resets follow the gateway's clock. Times in this window are yours.",
    '每日重置以网关的时钟为准；本窗口显示的是你的本地时间。',
  ),
  'connect.stale': word('This may be out of date.', '显示的内容可能已过时。'),
  'connect.secretNeedsUrl': word(
    '--token and --password go with --url. For a gateway on this home, set OPENCLAW_GATEWAY_TOKEN or OPENCLAW_GATEWAY_PASSWORD.',
    '--token 和 --password 需与 --url 一起使用。对于此目录上的网关，请设置 OPENCLAW_GATEWAY_TOKEN 或 OPENCLAW_GATEWAY_PASSWORD。',
  ),
  'connect.storeWithUrl': word(
    '--store names a file on this machine, so it cannot go with --url.',
    '--store 指的是本机上的文件，不能与 --url 同用。',
  ),
};
