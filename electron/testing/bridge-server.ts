import { sendJson, serveJson } from './loopback';

export type BridgePost = Readonly<{ id: string; channel: string; to: string; text: string }>;

export type BridgeServer = Readonly<{
  url: string;
  /** The replies that it took. */
  posts: BridgePost[];
  /** Every request, taken or not. */
  attempts: BridgePost[];
  /** Answers with this status from now on. 0 takes the reply, and cuts the connection before it is confirmed. */
  answerWith(status: number): void;
  /** The text of `tidewatch/channels.json` that makes it the HTTP channel of each name. */
  channelsFile(...names: string[]): string;
  close(): Promise<void>;
}>;

/** The far end of an HTTP channel. */
export async function startBridgeServer(): Promise<BridgeServer> {
  const posts: BridgePost[] = [];
  const attempts: BridgePost[] = [];
  let status = 200;
  const { url, close } = await serveJson<BridgePost>((_request, post, response) => {
    attempts.push(post);
    if (status === 200 || status === 0) posts.push(post);
    if (status === 0) response.destroy();
    else sendJson(response, status, {});
  });
  return {
    url,
    posts,
    attempts,
    answerWith(next) {
      status = next;
    },
    channelsFile: (...names) => JSON.stringify({ version: 1, http: names.map((name) => ({ name, url })) }),
    close,
  };
}
