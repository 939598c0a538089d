import './theme.css';
import { createRoot } from 'react-dom/client';
import { followApp } from './app/state';
import { App } from './shell/App';
import { keepPressesSingle } from './ui/single-press';

keepPressesSingle();
followApp();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
