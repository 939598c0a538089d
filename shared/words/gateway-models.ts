import { digits, word } from './word';

export const gatewayModelWords = {
  'gateway.models': word('Models', '模型'),
  'gateway.models.none': word(
    'No model is set. Messages are recorded, and their senders are told that nothing can answer.',
    '尚未设置模型。消息仍会被记录，并告知发送者暂时无法回答。',
  ),
  'gateway.models.defaultUnknown': word<{ model: string }>(
    (v) => `The default model, ${v.model}, is not among these providers’ models.`,
    (v) => `默认模型 ${v.model} 不在这些提供方的模型之中。`,
  ),
  'gateway.provider.add': word('Add provider', '添加提供方'),
  'gateway.provider.kind': word('Service', '服务商'),
  'gateway.provider.other': word('Another server', '其他服务器'),
  'gateway.provider.api': word('Protocol', '协议'),
  'gateway.provider.openAiApi': word('OpenAI-compatible', 'OpenAI 兼容'),
  'gateway.provider.key': word('API key', 'API 密钥'),
  'gateway.provider.keyHint': word('A local server needs none.', '本地服务器无需密钥。'),
  'gateway.model.add': word('Add model', '添加模型'),
  'gateway.model.id': word('Model id', '模型 ID'),
  'gateway.model.alias': word('Alias', '别名'),
  'gateway.model.window': word('Context window', '上下文窗口'),
  'gateway.model.inputPrice': word('Input price', '输入价格'),
  'gateway.model.outputPrice': word('Output price', '输出价格'),
  'gateway.model.hint': word(
    'An alias works after /new. A window left empty is asked of the server. Prices are in USD per million tokens.',
    '别名可用在 /new 之后。窗口留空则向服务器查询。价格为每百万词元的美元数。',
  ),
  'gateway.model.default': word('Default', '默认'),
  'gateway.model.makeDefault': word('Make default', '设为默认'),
  'gateway.model.test': word('Test model', '测试模型'),
  'gateway.model.answered': word<{ ms: number; reply: string }>(
    (v) => `Answered in ${v.ms.toLocaleString('en')} ms: ${v.reply}`,
    (v) => `${v.ms} 毫秒内作答：${v.reply}`,
  ),
  'gateway.provider.keyFrom': word<{ variable: string }>(
    (v) => `It is being taken from ${v.variable}.`,
    (v) => `当前取自 ${v.variable}。`,
  ),
  'gateway.provider.keyOr': word<{ variable: string }>(
    (v) => `Leave it empty to use ${v.variable}.`,
    (v) => `留空则使用 ${v.variable}。`,
  ),
  'gateway.model.automatic': word('Automatic', '自动'),
  'gateway.model.fallback': word<{ place: number }>(
    (v) => (v.place ? `Fallback ${v.place}` : 'Fallback'),
    (v) => (v.place ? `备用 ${v.place}` : '备用'),
  ),
  'gateway.model.role': word<{ name: string }>(
    (v) => `When ${v.name} answers`,
    (v) => `何时由 ${v.name} 回答`,
  ),
  'gateway.model.makeFallback': word('Use as fallback', '设为备用'),
  'gateway.model.noFallback': word('Stop using as fallback', '取消备用'),

  'gateway.pick.list': word('List the server’s models', '列出服务器上的模型'),
  'gateway.pick.offered': word('The server’s models', '服务器上的模型'),
  'gateway.pick.filter': word<{ n: number }>(
    (v) => `Filter ${digits(v.n)} models`,
    (v) => `筛选 ${v.n} 个模型`,
  ),
  'gateway.pick.noMatch': word('No model matches.', '没有匹配的模型。'),
  'gateway.pick.none': word(
    'The server lists no models. Enter an id below.',
    '服务器没有列出任何模型。请在下方填写 ID。',
  ),
  'gateway.pick.noneInOllama': word(
    'Ollama has no models yet. Fetch one with “ollama pull”, then list them again.',
    'Ollama 还没有模型。请先用“ollama pull”获取一个，再重新列出。',
  ),
};
