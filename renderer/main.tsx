import './theme.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { followChanges } from './app/outdated';
import { queries } from './app/queries';
import { followApp } from './app/state';
import { followAnswers } from './sessions/chat';
import { App } from './shell/App';
import { showExcerptsWhole } from './ui/excerpts';
import { keepFocus } from './ui/focus';
import { keepPressesSingle } from './ui/single-press';

keepPressesSingle();
keepFocus();
showExcerptsWhole();
followApp();
followChanges();
followAnswers();
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
