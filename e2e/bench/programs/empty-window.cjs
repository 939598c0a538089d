// The floor of a launch: a window of Tidewatch's size, with no menu, no script and the one line that the probe waits for.
const { app, BrowserWindow, Menu } = require('electron');

Menu.setApplicationMenu(null);
app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1280, height: 820, webPreferences: { spellcheck: false } });
  window.loadURL('data:text/html,<div role="grid" aria-rowcount="1"><bdi>Empty</bdi></div>');
});
