import type { ReadHandlers } from './handlers';
import type { Reading } from './reading';

export { transcriptOperations as operations } from '../../shared/api/transcript';

export function readHandlers({ source }: Reading): ReadHandlers<'transcript'> {
  return { 'transcript.page': ({ conversation, ...request }) => source.page(conversation, request) };
}
