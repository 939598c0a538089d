import { expect, it } from 'vitest';

it('gives each code to one topic only, since a second would silently replace the first', () => {
  const modules = import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true });
  const topics = Object.values(modules).flatMap((module) =>
    Object.entries(module).filter(([name]) => name.endsWith('Words')),
  );
  const codes = topics.flatMap(([, words]) => Object.keys(words));
  expect(codes.toSorted()).toEqual(Object.keys(modules['./catalogue.ts'].catalogue).toSorted());
});
