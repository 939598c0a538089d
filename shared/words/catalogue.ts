import { alertWords } from './alerts';
import { archiveWords } from './archive';
import { archiveScreenWords } from './archive-screen';
import { attachWords } from './attach';
import { auditDeliveryWords } from './audit-delivery';
import { auditFileWords } from './audit-files';
import { auditPeopleWords } from './audit-people';
import { backlogWords } from './backlog';
import { causeWords } from './causes';
import { channelWords } from './channels';
import { chatLanguageWords } from './chat-language';
import { cleanupWords } from './cleanup';
import { cleanupScreenWords } from './cleanup-screen';
import { configWords } from './config';
import { configEditWords } from './config-edit';
import { connectWords } from './connect';
import { databaseWords } from './database';
import { desktopWords } from './desktop';
import { expectedWords } from './expected';
import { gatewayChannelWords } from './gateway-channels';
import { gatewayModelWords } from './gateway-models';
import { gatewayScreenWords } from './gateway-screen';
import { turnWords } from './gateway-turns';
import { healthWords } from './health';
import { homeWords } from './home';
import { joinWords } from './joins';
import { keepWords } from './keep';
import { modelChoiceWords } from './model-choice';
import { modelWords } from './models';
import { nativeMenuWords } from './native-menu';
import { nextTurnWords } from './next-turn';
import { processWords } from './processes';
import { restoreWords } from './restore';
import { rewindWords } from './rewind';
import { routeTesterWords } from './route-tester';
import { rulesScreenWords } from './rules-screen';
import { runningWords } from './running';
import { sessionActionWords } from './session-actions';
import { sessionPaneWords } from './session-pane';
import { ruleWords } from './session-rules';
import { sessionTableWords } from './session-table';
import { shellWords } from './shell';
import { transcriptWords } from './transcript';
import { troubleWords } from './trouble';
import { usageWords } from './usage';
import { wasteWords } from './waste';

const topics = [
  gatewayScreenWords,
  gatewayChannelWords,
  gatewayModelWords,
  archiveWords,
  attachWords,
  databaseWords,
  connectWords,
  archiveScreenWords,
  transcriptWords,
  causeWords,
  channelWords,
  chatLanguageWords,
  processWords,
  alertWords,
  desktopWords,
  nativeMenuWords,
  modelWords,
  cleanupWords,
  cleanupScreenWords,
  configWords,
  expectedWords,
  homeWords,
  joinWords,
  turnWords,
  nextTurnWords,
  backlogWords,
  ruleWords,
  shellWords,
  sessionTableWords,
  sessionPaneWords,
  sessionActionWords,
  configEditWords,
  auditPeopleWords,
  auditFileWords,
  auditDeliveryWords,
  healthWords,
  routeTesterWords,
  rulesScreenWords,
  runningWords,
  modelChoiceWords,
  troubleWords,
  restoreWords,
  keepWords,
  rewindWords,
  usageWords,
  wasteWords,
] as const;

type AllOf<Topics> = Topics extends readonly [infer First, ...infer Rest] ? First & AllOf<Rest> : unknown;

/** With no prototype V8 keeps it as a hash table, which it fills several times faster than an object of this size. */
export const catalogue: AllOf<typeof topics> = Object.assign(Object.create(null), ...topics);
