#!/usr/bin/env node
// The `tidewatch` command. Compiling the bundle takes longer than most commands do, so Node is first asked to keep what
// it compiles. Node 20 cannot, and is slower to start.
(process.getBuiltinModule('node:module') as { enableCompileCache?(): void }).enableCompileCache?.();
void import('./index');
