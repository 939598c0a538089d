import './theme.css';
import { createRoot } from 'react-dom/client';
import { followApp } from './app/state';
import { App } from './shell/App';

followApp();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
