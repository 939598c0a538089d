// The floor of a gateway: it holds the store, and relays Telegram to the model with a flushed append each way.
const fs = require('node:fs');
const http = require('node:http');
const { text } = require('node:stream/consumers');

const [config, store] = process.argv.slice(2).map((path) => JSON.parse(fs.readFileSync(path, 'utf8')));
const { apiRoot, botToken } = config.channels.telegram;

function post(url, body) {
  return new Promise((resolve, reject) => {
    const request = http.request(url, { method: 'POST' }, (response) => resolve(text(response)));
    request.on('error', reject).end(JSON.stringify(body));
  });
}

function record(path, role, content) {
  fs.appendFileSync(path, `${JSON.stringify({ type: 'message', message: { role, content } })}\n`, { flush: true });
}

async function answer({ chat, text: said }) {
  const { sessionFile } = store[`agent:main:telegram:direct:${chat.id}`];
  record(sessionFile, 'user', said);
  const lines = fs.readFileSync(sessionFile, 'utf8').trim().split('\n').slice(1);
  const messages = lines.map((line) => JSON.parse(line).message);
  const stream = await post(`${config.models.providers.mock.baseUrl}/chat/completions`, { messages });
  const reply = stream.match(/(?<="content":")[^"]*/g).join('');
  record(sessionFile, 'assistant', reply);
  await post(`${apiRoot}/bot${botToken}/sendMessage`, { chat_id: chat.id, text: reply });
}

async function poll() {
  for (let offset = 0; ; ) {
    const { result } = JSON.parse(await post(`${apiRoot}/bot${botToken}/getUpdates`, { offset, timeout: 30 }));
    for (const { update_id, message } of result) {
      offset = update_id + 1;
      await answer(message);
    }
  }
}

const server = http.createServer().listen(0, '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
  poll();
});
