import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const slow = { testTimeout: 120_000, hookTimeout: 240_000 };

// The suites that run in virtual time go first, and fill the machine. Their files share processes,
// since starting one and compiling the engine for each would take a fifth of the time.
const virtual = { ...slow, maxWorkers: 3, isolate: false, restoreMocks: true };

// A busy computer can starve a mock or a page, which rightly disarms a run in real time. So every
// such test waits for the second group, and gets a second try unless it tests a way to stop the force.
const real = { ...slow, retry: 1, maxWorkers: 2, maxConcurrency: 2, sequence: { groupOrder: 1 } };

// Vite makes each use of an import a call of a getter, which slows the tick. So Node itself loads
// the source, apart from the page's and the files whose imports a test replaces with `vi.mock`.
const loadedByNode = {
  setupFiles: ['test/support/load-typescript.js'],
  server: {
    deps: {
      external: [/\/(src|test\/support)\/.*\.ts$/, /\/load-typescript\.js$/],
      inline: [
        /\.test\.ts$/,
        /\/src\/app\/.*\.tsx?$/,
        /\/(support\/virtual-page|drawing\/complete-view)\.ts$/,
        /\/(node-port|commands\/flash|phantom\/hdapi)\.ts$/,
      ],
    },
  },
};

// Where this is set, Node parses every root certificate as it starts, which is a third of the cost
// of a short command. Only the suites that install the package reach the network.
const offline = { env: { NODE_EXTRA_CA_CERTS: '' } };

// A fresh checkout starts its largest files first. These are short but slow, and if they came last
// one core would stand idle until the second group began.
const SHORT_BUT_SLOW =
  /\/(from-git|conformance|box-to-game|emulated-game|identify[\w-]*|big|autopilot|stability|stiffness-limits)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (SHORT_BUT_SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const project = (name, include, options) => ({ test: { name, include, ...options } });

export default defineConfig({
  test: {
    sequence: { sequencer: SlowFirst },
    projects: [
      project('package', ['test/package/from-git.test.ts'], virtual),
      project('unit', ['src/**/*.test.ts', 'test/*.test.ts'], {
        ...virtual,
        ...loadedByNode,
        ...offline,
      }),
      project('hardware', ['test/hardware/*.test.ts'], { ...real, ...loadedByNode, ...offline }),
      project('arduino', ['test/arduino/*.test.ts'], { ...real, ...loadedByNode, ...offline }),
      project('browser', ['test/browser/*.test.ts'], { ...real, ...offline, isolate: false }),
      project('examples', ['test/package/from-tarball.test.ts'], real),
    ],
  },
});
