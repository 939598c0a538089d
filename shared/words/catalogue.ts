import { cleanupWords } from './cleanup';
import { configWords } from './config';
import { configEditWords } from './config-edit';
import { turnWords } from './gateway-turns';
import { homeWords } from './home';
import { modelWords } from './models';
import { ruleWords } from './session-rules';
import { shellWords } from './shell';

export const catalogue = {
  ...modelWords,
  ...cleanupWords,
  ...configWords,
  ...homeWords,
  ...turnWords,
  ...ruleWords,
  ...shellWords,
  ...configEditWords,
};
