// The app's entry. Node is asked to keep what it compiles before the rest is loaded, so that later launches skip that.
import { join } from 'node:path';
import { app } from 'electron';

// Electron's Node has this, and the types are those of Node 20.
const modules = process.getBuiltinModule('node:module') as { enableCompileCache?(dir: string): void };
modules.enableCompileCache?.(join(app.getPath('userData'), 'compile-cache'));
void import('./index');
