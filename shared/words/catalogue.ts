import { configWords } from './config';
import { homeWords } from './home';
import { ruleWords } from './session-rules';

export const catalogue = {
  ...configWords,
  ...homeWords,
  ...ruleWords,
};
