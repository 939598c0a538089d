import type { GatewayTarget } from './target';

/** Shorter than any gateway takes to start, so an answer cannot be that of an earlier one on the same port. */
const ANSWER_LASTS_MS = 4000;
/** A gateway may lock out a client that keeps offering a wrong secret. */
const REFUSAL_LASTS_MS = 30_000;

const answers = new Map<string, Promise<string | undefined>>();

async function ask(target: GatewayTarget): Promise<string | undefined> {
  const socket = await (await import('./socket')).dial(target);
  socket.close();
  return socket.hello.snapshot?.stateDir;
}

/** The state folder that a gateway names in its hello; nothing, where it will not say. */
export function askStateDir(target: GatewayTarget): Promise<string | undefined> {
  const question = JSON.stringify(target);
  const forgetAfter = (delayMs: number): undefined => void setTimeout(() => answers.delete(question), delayMs).unref();
  const answer =
    answers.get(question) ??
    ask(target).then(
      (stateDir) => forgetAfter(ANSWER_LASTS_MS) ?? stateDir,
      (error) => forgetAfter(error.code === 'unauthorized' ? REFUSAL_LASTS_MS : ANSWER_LASTS_MS),
    );
  answers.set(question, answer);
  return answer;
}
