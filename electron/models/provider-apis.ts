import { createParser } from 'eventsource-parser';
import type { ModelApi } from '../../shared/config/providers';
import { isRecord } from '../../shared/values';

type Frame = Record<string, unknown>;

/** Turns one reply, as a compatible server may give it, into the frames that the protocol's owner would have sent. */
type ProviderApi = Readonly<{
  frame(frame: Frame): Frame[];
  /** The server ignored `stream`, and answered with one object. */
  whole(body: Frame): Frame[];
  /** At `[DONE]`. A stream that ends with no closing sign at all may have been cut off, and stays unfinished. */
  done(): Frame[];
}>;

const recordOf = (value: unknown): Frame => (isRecord(value) ? value : {});
const recordsOf = (value: unknown): Frame[] => (Array.isArray(value) ? value.filter(isRecord) : []);

function openAi(): ProviderApi {
  let finished = false;
  return {
    frame(frame) {
      const choices = recordsOf(frame.choices);
      finished ||= choices.some((choice) => choice.finish_reason);
      return [frame.error ? frame : { ...frame, choices }];
    },
    whole(body) {
      const [choice] = recordsOf(body.choices);
      if (!choice) return [body];
      const delta = { content: recordOf(choice.message).content };
      return [{ ...body, choices: [{ delta, finish_reason: choice.finish_reason ?? 'stop' }] }];
    },
    done: () => (finished ? [] : [{ choices: [{ delta: {}, finish_reason: 'stop' }] }]),
  };
}

function anthropic(): ProviderApi {
  let finished = false;
  const frame = (given: Frame): Frame[] => {
    switch (given.type) {
      case 'message_start':
        return [{ ...given, message: { usage: { input_tokens: 0, ...recordOf(recordOf(given.message).usage) } } }];
      case 'message_delta': {
        finished = true;
        const delta = { stop_reason: recordOf(given.delta).stop_reason ?? 'end_turn' };
        return [{ ...given, delta, usage: { output_tokens: 0, ...recordOf(given.usage) } }];
      }
      case 'message_stop':
        return [...(finished ? [] : frame({ type: 'message_delta' })), given];
      default:
        // The protocol may gain kinds of event, and asks clients to pass over those that they do not know.
        return /^(content_block_(start|delta|stop)|error)$/.test(String(given.type)) ? [given] : [];
    }
  };
  return {
    frame,
    whole(body) {
      if (!Array.isArray(body.content)) return [body];
      const texts = recordsOf(body.content).filter(({ type }) => type === 'text');
      return [
        { type: 'message_start', message: body },
        { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
        ...texts.map(({ text }) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } })),
        { type: 'message_delta', delta: body, usage: body.usage },
        { type: 'message_stop' },
      ].flatMap(frame);
    },
    done: () => [],
  };
}

const providerApis: Record<ModelApi, () => ProviderApi> = {
  'openai-completions': openAi,
  'anthropic-messages': anthropic,
};

function strictEvents(api: ProviderApi): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const frames: Frame[] = [];
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() === '[DONE]') frames.push(...api.done());
      else if (data.trim()) frames.push(...api.frame(recordOf(JSON.parse(data))));
    },
  });
  const events = (): Uint8Array =>
    Buffer.from(frames.splice(0).reduce((text, frame) => `${text}data: ${JSON.stringify(frame)}\n\n`, ''));

  // Content types are often wrong, but an event stream never begins with a brace.
  let isWhole: boolean | undefined;
  let held = '';
  return new TransformStream({
    transform(bytes, output) {
      held += decoder.decode(bytes, { stream: true });
      isWhole ??= held.trim() ? held.trimStart().startsWith('{') : undefined;
      if (isWhole !== false) return;
      parser.feed(held);
      held = '';
      output.enqueue(events());
    },
    flush(output) {
      if (isWhole) frames.push(...api.whole(JSON.parse(held)));
      else parser.feed('\n\n');
      output.enqueue(events());
    },
  });
}

/** A `fetch` for the AI SDK, which refuses a reply that leaves out any field of the original protocol. */
export function tolerantFetch(api: ModelApi): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, init);
    if (!response.ok || !response.body) return response;
    const headers = { 'content-type': 'text/event-stream' };
    return new Response(response.body.pipeThrough(strictEvents(providerApis[api]())), { headers });
  };
}
