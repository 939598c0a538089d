import { word } from './word';

export const chatLanguageWords = {
  'chatLanguage.title': word('Language', '语言'),
  'chatLanguage.name': word('Language on channels', '渠道中的语言'),
  'chatLanguage.covers': word(
    'For answers to commands, notices of failure and the bots’ menus. In this window, commands are answered in the window’s language.',
    '用于命令的回复、失败通知和机器人菜单。在本窗口中输入的命令，按窗口的语言回复。',
  ),
  'chatLanguage.openClaws': word(
    'On channels, OpenClaw words its own answers to commands. Those typed in this window are answered in the window’s language.',
    '在渠道中，命令的回复由 OpenClaw 自己措辞。在本窗口中输入的命令，按窗口的语言回复。',
  ),
  // A language goes by its own name.
  'chatLanguage.en': word('English', 'English'),
  'chatLanguage.zh': word('简体中文', '简体中文'),
};
