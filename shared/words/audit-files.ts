import { count, word } from './word';

export const auditFileWords = {
  'audit.config.invalid': word('The config cannot be used', '配置无法使用'),
  'audit.config.invalid.detail': word(
    'Until it is mended no message is routed, and the checks that depend on the rules are not run.',
    '修复之前不会路由任何消息，依赖规则的检查也不会运行。',
  ),
  'audit.config.warnings': word('Part of the config has no effect', '部分配置没有生效'),
  'audit.config.warnings.detail': word(
    'The file is valid, but these settings do not do what they seem to.',
    '文件本身有效，但这些设置没有起到应有的作用。',
  ),
  'audit.config.fix': word(
    'Correct the file in an editor. Tidewatch reads it again when it changes.',
    '请在编辑器中更正该文件。文件变化后 Tidewatch 会重新读取。',
  ),

  'audit.perms.writable': word<{ what: string }>(
    (v) => `Other users can change ${v.what}`,
    (v) => `其他用户可以修改${v.what}`,
  ),
  'audit.perms.readable': word<{ what: string }>(
    (v) => `Other users can read ${v.what}`,
    (v) => `其他用户可以读取${v.what}`,
  ),
  'audit.perms.mode': word<{ path: string; mode: string }>(
    (v) => `${v.path} has mode ${v.mode}`,
    (v) => `${v.path} 的权限为 ${v.mode}`,
  ),
  'audit.perms.fix': word<{ command: string }>(
    (v) => `Keep it to your own user: ${v.command}`,
    (v) => `仅限你自己的用户访问：${v.command}`,
  ),
  'audit.path.state_dir': word('the home folder', '此目录'),
  'audit.path.state_dir.holds': word('It holds every conversation.', '其中保存着所有对话。'),
  'audit.path.config': word('the config', '配置文件'),
  'audit.path.config.holds': word(
    'It decides who may write to the agent, and may hold tokens and keys.',
    '它决定谁能给智能体发消息，还可能含有令牌和密钥。',
  ),
  'audit.path.config_include': word('a file that the config includes', '配置所包含的文件'),
  'audit.path.config_include.holds': word(
    'It is part of the config, and may hold tokens and keys.',
    '它是配置的一部分，可能含有令牌和密钥。',
  ),
  'audit.path.env_file': word("the home's .env file", '此目录的 .env 文件'),
  'audit.path.env_file.holds': word(
    'It holds the values of variables, which are often secrets.',
    '其中保存着变量的值，通常是密钥。',
  ),
  'audit.path.sessions_store': word('a session store', '会话库'),
  'audit.path.sessions_store.holds': word(
    'It lists who talks to the agent, and where replies go.',
    '其中列出了谁在与智能体对话，以及回复发往何处。',
  ),
  'audit.path.credentials_dir': word('the credentials folder', '凭据文件夹'),
  'audit.path.credentials_dir.holds': word(
    'It holds channel logins and the senders that were paired.',
    '其中保存着渠道登录信息和已配对的发送者。',
  ),
  'audit.path.auth_profiles': word("an agent's model logins", '智能体的模型登录信息'),
  'audit.path.auth_profiles.holds': word('They hold API keys.', '其中含有 API 密钥。'),

  'audit.size': word<{ path: string; megabytes: number }>(
    (v) => `${v.path}: ${v.megabytes.toLocaleString('en')} MB`,
    (v) => `${v.path}：${v.megabytes.toLocaleString('en')} MB`,
  ),
  'audit.damage': word<{ path: string; lines: number }>(
    (v) => `${v.path}: ${count(v.lines, 'damaged line')}`,
    (v) => `${v.path}：${v.lines.toLocaleString('en')} 行损坏`,
  ),
  'audit.lock.dead': word<{ path: string; pid: number }>(
    (v) => `${v.path}: process ${v.pid} is gone`,
    (v) => `${v.path}：进程 ${v.pid} 已不存在`,
  ),
  'audit.lock.junk': word<{ path: string }>(
    (v) => `${v.path}: it names no process`,
    (v) => `${v.path}：没有指明任何进程`,
  ),
  'audit.sessions_store.unreadable': word<{ files: number }>(
    (v) => `${count(v.files, 'session store')} cannot be read`,
    (v) => `${v.files.toLocaleString('en')} 个会话库无法读取`,
  ),
  'audit.sessions_store.unreadable.detail': word(
    'Nothing is written or cleaned for that agent, and its transcripts are left as they are.',
    '不会为该智能体写入或清理任何内容，其对话记录保持原样。',
  ),
  'audit.sessions_store.unreadable.fix': word(
    'Put back a good copy, or recover every row that can still be read (tidewatch sessions recover).',
    '换回一份完好的副本，或恢复所有仍可读取的会话（tidewatch sessions recover）。',
  ),
  'audit.database.unreadable': word<{ files: number }>(
    (v) => `${count(v.files, 'session database')} cannot be read in full`,
    (v) => `${v.files.toLocaleString('en')} 个会话数据库无法完整读取`,
  ),
  'audit.database.unreadable.detail': word(
    'Sessions and conversations may be missing here. Tidewatch never writes to a database of OpenClaw’s.',
    '这里可能缺少部分会话和对话。Tidewatch 从不写入 OpenClaw 的数据库。',
  ),
  'audit.database.unreadable.fix': word(
    'Copy the agent’s folder somewhere safe, and then run "openclaw doctor".',
    '先把该智能体的文件夹复制到安全的地方，再运行 “openclaw doctor”。',
  ),
  'audit.sessions_store.missing': word<{ files: number }>('A session store is missing', '有一个会话库不见了'),
  'audit.sessions_store.missing.detail': word(
    'It is not made anew, which would cut every chat off from its conversation. Messages for that agent wait.',
    '不会重新创建它，否则每个聊天都会与其对话脱节。发给该智能体的消息会先等待。',
  ),
  'audit.sessions_store.missing.fix': word(
    'Put it back, or rebuild it from what is known (tidewatch sessions recover).',
    '请把它放回原处，或根据已知信息重建（tidewatch sessions recover）。',
  ),
  'audit.sessions_store.bad_rows': word<{ files: number }>(
    (v) =>
      `${count(v.files, 'entry', 'entries')} in a store ${v.files === 1 ? 'is not a session' : 'are not sessions'}`,
    (v) => `会话库中有 ${v.files} 个条目不是会话`,
  ),
  'audit.sessions_store.bad_rows.detail': word(
    'Those chats are not listed, and their next message starts from nothing. What was said is still in the Archive.',
    '这些聊天不会列出，它们的下一条消息将从头开始。说过的内容仍在归档中。',
  ),
  'audit.sessions_store.bad_rows.fix': word(
    'Recover the store, and restore those conversations from the Archive.',
    '请恢复会话库，再从归档中恢复这些对话。',
  ),
  'audit.badRow': word<{ path: string; key: string }>(
    (v) => `${v.key}, in ${v.path}`,
    (v) => `${v.key}，位于 ${v.path}`,
  ),
  'audit.sessions_store.conversations_waiting': word<{ files: number }>(
    (v) => `${count(v.files, 'conversation')} of a damaged store ${v.files === 1 ? 'waits' : 'wait'} to be restored`,
    (v) => `损坏的会话库中有 ${v.files} 段对话等待恢复`,
  ),
  'audit.sessions_store.conversations_waiting.detail': word(
    'No session leads to them, so their chats start from nothing. Cleanup leaves them alone meanwhile.',
    '没有会话指向它们，因此相应的聊天会从头开始。在此期间清理不会动它们。',
  ),
  'audit.sessions_store.conversations_waiting.fix': word(
    'Restore those that you want. To give up the rest, remove the file named sessions.json.damaged beside them.',
    '请恢复你需要的对话。如要放弃其余的，请删除旁边名为 sessions.json.damaged 的文件。',
  ),
  'audit.sessions_store.oversized': word<{ files: number }>(
    (v) => `${count(v.files, 'session store is', 'session stores are')} very large`,
    (v) => `${v.files.toLocaleString('en')} 个会话库过大`,
  ),
  'audit.sessions_store.oversized.detail': word(
    'The whole file is written again for each new session and each reset.',
    '每次新建或重置会话都要重写整个文件。',
  ),
  'audit.sessions_store.oversized.fix': word('Clean up old sessions.', '清理旧的会话。'),
  'audit.transcript.damaged': word<{ files: number }>(
    (v) => `${count(v.files, 'transcript is', 'transcripts are')} damaged`,
    (v) => `${v.files.toLocaleString('en')} 份对话记录已损坏`,
  ),
  'audit.transcript.damaged.detail': word(
    'Some lines do not parse, have an unknown role, or were taken out. The good lines are still read. What the others held is missing from the context.',
    '有些行无法解析、角色未知或已被删除。完好的行仍会被读取，其余行中的内容则不在上下文里。',
  ),
  'audit.transcript.damaged.fix': word(
    'Read the conversation. A reset moves it to the Archive as it is, and starts a sound one.',
    '请查看这段对话。重置会把它原样移入归档，并开始一段完好的新对话。',
  ),
  'audit.transcript.oversized': word<{ files: number }>(
    (v) => `${count(v.files, 'transcript is', 'transcripts are')} very large`,
    (v) => `${v.files.toLocaleString('en')} 份对话记录过大`,
  ),
  'audit.transcript.oversized.detail': word(
    'A live transcript of this size takes up disk space that cleanup cannot free.',
    '这么大的在用对话记录会占用磁盘，而清理无法释放它。',
  ),
  'audit.transcript.oversized.fix': word(
    'Reset the session. Its conversation stays in the Archive.',
    '重置该会话，其对话会保留在归档中。',
  ),
  'audit.lock.stale': word<{ files: number }>(
    (v) => `${count(v.files, 'lock was', 'locks were')} left behind`,
    (v) => `遗留了 ${v.files.toLocaleString('en')} 个锁文件`,
  ),
  'audit.lock.stale.detail': word(
    'The program that held it stopped in the middle of a write, so the last turn may be incomplete.',
    '持有它的程序在写入途中停止了，最后一轮对话可能不完整。',
  ),
  'audit.lock.stale.fix': word('Remove the lock.', '删除该锁文件。'),
  'audit.lock.held': word<{ files: number }>(
    (v) => `${count(v.files, 'transcript has', 'transcripts have')} been locked for far longer than a turn takes`,
    (v) => `${v.files.toLocaleString('en')} 份对话记录被锁定的时间远超一轮对话所需`,
  ),
  'audit.lock.held.detail': word(
    'The process is still running, and may be stuck. Until it lets go, that conversation cannot be answered, reset or cleaned up.',
    '该进程仍在运行，可能已卡住。在它释放之前，这段对话无法得到回复，也无法重置或清理。',
  ),
  'audit.lock.held.fix': word(
    'End or restart that process. If its number now belongs to another program, remove the lock file.',
    '请结束或重启该进程。如果这个进程号现已属于别的程序，请删除锁文件。',
  ),
  'audit.lock.holder': word<{ path: string; holder: string }>(
    (v) => `${v.path}: ${v.holder}`,
    (v) => `${v.path}：${v.holder}`,
  ),
  'audit.workspace.unreadable': word<{ files: number }>(
    (v) => `${count(v.files, 'workspace file is', 'workspace files are')} left out of the system prompt`,
    (v) => `有 ${v.files} 个工作区文件未纳入系统提示词`,
  ),
  'audit.workspace.unreadable.detail': word(
    'The agent still answers, but without the instructions and notes that are written there.',
    '智能体仍会回复，但看不到其中的指示和笔记。',
  ),
  'audit.workspace.unreadable.fix': word(
    'Save each as UTF-8 text that your user can read. The next turn takes it in.',
    '请将每个文件保存为你的用户可读的 UTF-8 文本，下一轮对话即会采用。',
  ),
  'workspace.notUtf8': word<{ file: string }>(
    (v) => `${v.file} is not UTF-8 text`,
    (v) => `${v.file} 不是 UTF-8 文本`,
  ),
  'workspace.zeroBytes': word<{ file: string }>(
    (v) => `${v.file} has zero bytes in it, as UTF-16 or a damaged file does`,
    (v) => `${v.file} 含有零字节，可能是 UTF-16 或已损坏`,
  ),
  'workspace.tooLarge': word<{ file: string }>(
    (v) => `${v.file} is larger than the limit of 16 MiB`,
    (v) => `${v.file} 超过了 16 MiB 的上限`,
  ),

  'audit.repair.gone': word('That finding is gone, so there is nothing to repair.', '这项发现已不存在，无需修复。'),
  'audit.repair.changed': word(
    'Things changed after this preview, so nothing was done. Look at it again.',
    '预览之后情况有变，因此未做任何更改。请重新查看。',
  ),
  'audit.repair.mode': word<{ path: string; from: string; to: string }>(
    (v) => `Change the mode of ${v.path} from ${v.from} to ${v.to}`,
    (v) => `将 ${v.path} 的权限从 ${v.from} 改为 ${v.to}`,
  ),
  'audit.repair.lock': word<{ path: string }>(
    (v) => `Remove ${v.path}`,
    (v) => `删除 ${v.path}`,
  ),
  'audit.repair.route': word<{ name: string; to: string; from: string }>(
    (v) => `${v.name}: send replies to ${v.to}, not ${v.from}`,
    (v) => `${v.name}：回复改发到 ${v.to}，不再发到 ${v.from}`,
  ),
  'audit.repair.clearRoute': word<{ name: string; from: string }>(
    (v) => `${v.name}: stop sending to ${v.from}`,
    (v) => `${v.name}：不再发到 ${v.from}`,
  ),
  'audit.moreEvidence': word<{ lines: number }>(
    (v) => `and ${v.lines.toLocaleString('en')} more`,
    (v) => `另有 ${v.lines.toLocaleString('en')} 项`,
  ),
  'audit.sessionsUnchecked': word(
    'The sessions could not be listed, so they were not checked.',
    '无法列出会话，因此没有检查它们。',
  ),
  'audit.filesUnchecked': word(
    "The gateway's files cannot be seen from here, so they were not checked.",
    '从这里看不到网关的文件，因此没有检查它们。',
  ),
};
