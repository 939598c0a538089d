import { afterAll, beforeAll, describe } from 'vitest';
import { ReplayGateway } from './testing/replay-gateway';
import { tellStory } from './testing/story';

describe.each(['json', 'sqlite'] as const)('attached to a recorded %s gateway', (generation) => {
  const gateway = new ReplayGateway(generation);
  beforeAll(async () => void (await gateway.start()));
  afterAll(() => gateway.stop());

  tellStory(generation, () => ({
    url: gateway.url,
    methodsCalled: () => gateway.requests.map(({ method }) => method),
    play: async (happening) => gateway.play(happening),
  }));
});
