/** A model's refusal of a prompt that is too long, with the figures that it gave. */
export type Overflow = Readonly<{ window?: number; promptTokens?: number }>;

const TOO_LONG = new RegExp(
  [
    'exceeds? (the )?(available |maximum |model.?s? )*context',
    // Not llama.cpp's "context size has been exceeded", which is about the cache that its slots share, and passes.
    'context[ _](length|window)[ _]exceed',
    'maximum (context|prompt|model) length',
    '(prompt|input) is too long',
    '(greater|longer) than the context length',
    'context length of only',
    'exceeded model token limit',
    'input tokens? (count )?.{0,20}exceeds? the',
    'reduce the length of the messages',
  ].join('|'),
  'i',
);

const WINDOW_FIGURES = [
  /context size \((\d+) tokens\)/,
  /maximum (?:context|prompt|model) length (?:is|of) (\d+)/,
  /context length of only (\d+)/,
  /tokens > (\d+) maximum/,
  /context limit: \d+ \+ \d+ > (\d+)/,
  /(?:model token limit:|configured limit of) (\d+)/,
];

/** Not the figures that include the room asked for the reply. */
const PROMPT_FIGURES = [
  /request \((\d+) tokens\)/,
  /too long: (\d+) tokens/,
  /context limit: (\d+) \+/,
  /messages resulted in (\d+) tokens/,
  /(\d+) (?:in the messages|of text input|input tokens)/,
];

function figureIn(message: string, forms: readonly RegExp[]): number | undefined {
  return forms.map((form) => Number(form.exec(message)?.[1])).find((figure) => figure > 0);
}

/** Each server has its own words for it. A 429 about tokens is about tokens per minute, and passes. */
export function overflowIn(status: number | undefined, message: string): Overflow | undefined {
  if (status === 429 || (status !== 413 && !TOO_LONG.test(message))) return undefined;
  const plain = message.replace(/(?<=\d),(?=\d{3})/g, '');
  return { window: figureIn(plain, WINDOW_FIGURES), promptTokens: figureIn(plain, PROMPT_FIGURES) };
}
