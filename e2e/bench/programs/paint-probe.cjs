// Loaded before an Electron app. Says how many lines its table has, once a frame with rows in it has been drawn.
const { app } = require('electron');

async function linesOncePainted() {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('[role=grid] bdi'));
  await new Promise((resolve) => setTimeout(resolve));
  return document.querySelector('[role=grid]').ariaRowCount;
}

app.once('web-contents-created', (_, contents) => {
  contents.once('dom-ready', async () => {
    console.log(`Painted ${await contents.mainFrame.executeJavaScript(`(${linesOncePainted})()`)}`);
  });
});
