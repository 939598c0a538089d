import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';
import { DAMAGED } from '../../../shared/usage/call-log';

// `JSON.parse` is most of the time that counting takes. These read the shape that OpenClaw writes in a quarter of it.
const TEXT = String.raw`"([ !#-[\]-~]*)"`;
const ANY_TEXT = String.raw`"[^"\\]*"`;
const HEAD = new RegExp(
  `^{"type":"message","id":"([!#-[\\]-~]+)","parentId":(?:${ANY_TEXT}|null),"timestamp":${TEXT},"message":{"role":"(assistant|toolResult)",`,
);
const AFTER_CONTENT = '],"api":';
/** It runs to the line's end, so the same words inside a tool call's arguments cannot pass for it. */
const TAIL = new RegExp(
  String.raw`${ANY_TEXT},"provider":${TEXT},"model":${TEXT},"usage":{"input":(\d+),"output":(\d+),"cacheRead":(\d+),"cacheWrite":(\d+),` +
    String.raw`"totalTokens":\d+,"cost":{[^{}]*"total":(\d[\d.e-]*)}},"stopReason":${TEXT},"timestamp":(\d+)` +
    String.raw`(?:,"responseId":${ANY_TEXT})?(?:,"__openclaw":{[^{}]*})?}}\r?$`,
  'y',
);

/** All that counting needs of a line, given one character for each of its bytes. Nothing for a tool's result. */
export function skimLine(bytes: string): TranscriptEntry | undefined {
  const head = HEAD.exec(bytes);
  if (head?.[3] === 'toolResult') return undefined;
  TAIL.lastIndex = head ? bytes.lastIndexOf(AFTER_CONTENT) + AFTER_CONTENT.length : 0;
  const tail = head && TAIL.exec(bytes);
  if (!head || !tail) return parseEntry(Buffer.from(bytes, 'latin1').toString()) ?? DAMAGED;
  const [, provider, model, input, output, cacheRead, cacheWrite, total, stopReason, sentAt] = tail;
  const usage = {
    input: Number(input),
    output: Number(output),
    cacheRead: Number(cacheRead),
    cacheWrite: Number(cacheWrite),
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: Number(total) },
  };
  const message = { role: 'assistant', provider, model, usage, stopReason, timestamp: Number(sentAt) };
  return { type: 'message', id: head[1], timestamp: head[2], message };
}
