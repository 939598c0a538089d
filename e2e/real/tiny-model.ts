/** What the model answers to anything. */
export const ANSWER = 'aye';
/** One token, and four characters, as English has on average. Any other byte is a token of its own. */
export const WORD = ' sea';

const WIDTH = 64;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, text: 8, list: 9 };
const TOKEN_KIND = { normal: 1, unknown: 2, control: 3, byte: 6 };

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const float32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const list = (type: number, items: Buffer[]): Buffer[] => [
  uint32(TYPE.list),
  uint32(type),
  uint64(items.length),
  ...items,
];

const VOCABULARY: (readonly [string, number])[] = [
  ['<unk>', TOKEN_KIND.unknown],
  ['<s>', TOKEN_KIND.control],
  ['</s>', TOKEN_KIND.control],
  ...Array.from(
    { length: 256 },
    (_, byte) => [`<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`, TOKEN_KIND.byte] as const,
  ),
  // The tokenizer reaches a word by joining its beginnings.
  ...['▁', 's', 'e', 'a', '▁s', '▁se', '▁sea', ANSWER].map((piece) => [piece, TOKEN_KIND.normal] as const),
];
const idOf = (piece: string): number => VOCABULARY.findIndex(([each]) => each === piece);

function settings(): Buffer[][] {
  const counts = {
    'llama.context_length': 131_072,
    'llama.block_count': 1,
    'llama.embedding_length': WIDTH,
    'llama.feed_forward_length': WIDTH,
    'llama.rope.dimension_count': WIDTH,
    'llama.attention.head_count': 1,
    'llama.attention.head_count_kv': 1,
    'general.file_type': 0,
    'tokenizer.ggml.bos_token_id': idOf('<s>'),
    'tokenizer.ggml.eos_token_id': idOf('</s>'),
  };
  const texts = {
    'general.architecture': 'llama',
    'tokenizer.ggml.model': 'llama',
    'tokenizer.chat_template': '{% for turn in messages %}[{{ turn.role }}]{{ turn.content }}\n{% endfor %}[assistant]',
  };
  return [
    ...Object.entries(counts).map(([name, value]) => [text(name), uint32(TYPE.uint32), uint32(value)]),
    ...Object.entries(texts).map(([name, value]) => [text(name), uint32(TYPE.text), text(value)]),
    [text('llama.attention.layer_norm_rms_epsilon'), uint32(TYPE.float32), float32(1e-5)],
    [
      text('tokenizer.ggml.tokens'),
      ...list(
        TYPE.text,
        VOCABULARY.map(([piece]) => text(piece)),
      ),
    ],
    [
      text('tokenizer.ggml.token_type'),
      ...list(
        TYPE.int32,
        VOCABULARY.map(([, kind]) => uint32(kind)),
      ),
    ],
    [
      text('tokenizer.ggml.scores'),
      ...list(
        TYPE.float32,
        VOCABULARY.map(() => float32(0)),
      ),
    ],
  ];
}

/** Its one layer is all zeros, so the last token alone decides the next: the answer, or after that the end. */
function weights(): [string, Float32Array][] {
  const embedding = new Float32Array(VOCABULARY.length * WIDTH);
  for (const token of VOCABULARY.keys()) embedding[token * WIDTH + (token === idOf(ANSWER) ? 1 : 0)] = 1;
  const output = new Float32Array(embedding.length);
  output[idOf(ANSWER) * WIDTH] = 10;
  output[idOf('</s>') * WIDTH + 1] = 10;
  const norms = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'];
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return [
    ['token_embd', embedding],
    ['output', output],
    ...norms.map((name): [string, Float32Array] => [name, new Float32Array(WIDTH).fill(1)]),
    ...layer.map((name): [string, Float32Array] => [`blk.0.${name}`, new Float32Array(WIDTH * WIDTH)]),
  ];
}

/** A GGUF file of 250 KB that real servers load, so that no weights have to be fetched. */
export function tinyModel(): Buffer {
  const [entries, tensors] = [settings(), weights()];
  const head = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length), ...entries.flat()];
  let offset = 0;
  for (const [name, { length, byteLength }] of tensors) {
    const shape = length === WIDTH ? [WIDTH] : [WIDTH, length / WIDTH];
    head.push(text(`${name}.weight`), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset));
    offset += byteLength;
  }
  const described = Buffer.concat(head);
  const padded = Buffer.concat([described], Math.ceil(described.length / ALIGNMENT) * ALIGNMENT);
  return Buffer.concat([padded, ...tensors.map(([, values]) => Buffer.from(values.buffer))]);
}
