import { type Reason, reason, type WordCode } from '../words';

/** Writing again cures none of these. */
const SET_UP_FAULTS: readonly WordCode[] = [
  'models.noProvider',
  'models.badAddress',
  'models.unknownApi',
  'models.unusableKey',
  'models.noKey',
  'models.keyInOpenClaw',
  'models.keyVariableUnset',
  'models.keyNotText',
  'models.keyRefused',
  'models.unusableHeader',
  'models.windowTooSmall',
];

/** What a chat is told after its model has failed. The cause itself is for the operator alone. */
export function adviceAfter({ code }: Reason): Reason {
  if (code === 'models.messageTooLong') return reason('say.messageTooLong');
  return reason(SET_UP_FAULTS.includes(code) ? 'say.modelNotSetUp' : 'say.modelFailed');
}
