import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 120_000, hookTimeout: 240_000 };

// The suites that run in virtual time go first, and fill the machine. Their files share processes,
// since starting one and compiling the engine for each would take a fifth of the time.
const virtual = { ...slow, maxWorkers: 3, isolate: false, restoreMocks: true };

// A busy computer can starve a mock or a page, which rightly disarms a run in real time. So such a
// test gets a second try, unless it tests a way to stop the force.
const real = { ...slow, retry: 1, maxWorkers: 2, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'package', include: ['test/package/*.test.ts'], ...virtual } },
      { test: { name: 'unit', include: ['src/**/*.test.ts', 'test/*.test.ts'], ...virtual } },
      { test: { name: 'hardware', include: ['test/hardware/*.test.ts'], ...real } },
      { test: { name: 'browser', include: ['test/browser/*.test.ts'], ...real } },
    ],
  },
});
