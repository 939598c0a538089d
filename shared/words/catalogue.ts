import { alertWords } from './alerts';
import { channelWords } from './channels';
import { cleanupWords } from './cleanup';
import { configWords } from './config';
import { configEditWords } from './config-edit';
import { desktopWords } from './desktop';
import { turnWords } from './gateway-turns';
import { homeWords } from './home';
import { modelWords } from './models';
import { nativeMenuWords } from './native-menu';
import { ruleWords } from './session-rules';
import { shellWords } from './shell';

export const catalogue = {
  ...channelWords,
  ...alertWords,
  ...desktopWords,
  ...nativeMenuWords,
  ...modelWords,
  ...cleanupWords,
  ...configWords,
  ...homeWords,
  ...turnWords,
  ...ruleWords,
  ...shellWords,
  ...configEditWords,
};
