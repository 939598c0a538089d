import { cleanupWords } from './cleanup';
import { configWords } from './config';
import { configEditWords } from './config-edit';
import { homeWords } from './home';
import { modelWords } from './models';
import { ruleWords } from './session-rules';
import { shellWords } from './shell';

export const catalogue = {
  ...modelWords,
  ...cleanupWords,
  ...configWords,
  ...homeWords,
  ...ruleWords,
  ...shellWords,
  ...configEditWords,
};
