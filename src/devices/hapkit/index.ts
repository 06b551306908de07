/** A Hapkit, or any board with Tactum's firmware. Each part loads when it is first used. */
import { Random } from '../../core/random.ts';
import type { SerialDriver, SetupTask } from '../driver.ts';
import { HANDS } from '../plant/mechanics.ts';
import type { Board } from './driver/board.ts';

const KIT_SETTINGS = ['grip', 'handleMass', 'handleDamping', 'handleFriction'] as const;

const isCalibrated = (board: Board): boolean => board.settings.calibrated;

const TASKS: readonly SetupTask<Board>[] = [
  {
    name: 'zero',
    isOffered: isCalibrated,
    run: async (...task) => (await import('./setup/rezero.ts')).rezero(...task),
  },
  {
    name: 'identify',
    isOffered: isCalibrated,
    run: async (...task) => (await import('./setup/identify.ts')).identify(...task),
  },
  {
    name: 'calibrate',
    run: async (...task) => (await import('./setup/calibrate.ts')).calibrate(...task),
  },
  { name: 'doctor', run: async (...task) => (await import('./setup/doctor.ts')).diagnose(...task) },
];

export const hapkit: SerialDriver<Board> = {
  id: 'hapkit',
  label: 'Hapkit',
  manual: 'hardware.md',
  testedAgainst: 'the firmware in avr8js; its twin over a pty and a mock port',
  transport: 'serial',
  async prepare() {
    return (await import('./open.ts')).openAnyBoard;
  },
  tasks: TASKS,
  flash: async (...task) => (await import('./flash-task.ts')).flashWithGuide(...task),
  measureHandle: async (board, guide) =>
    (await import('./measure-drift.ts')).measureDrift(board, guide),
  simulation: {
    settings: [...KIT_SETTINGS, 'linkDelay'],
    async create(controls, settings, seed) {
      const [{ SimulatedHapkit }, { handleOf }] = await Promise.all([
        import('./simulation/simulated-hapkit.ts'),
        import('./simulation/hapkit-model.ts'),
      ]);
      const [handle, hand] = [handleOf(settings), HANDS[settings.grip]];
      return Object.keys(controls).map((_, index) => {
        const random = new Random(seed, index + 1);
        return new SimulatedHapkit({ ...settings, handle, hand, random });
      });
    },
  },
  virtualRigs: [
    {
      id: 'emulated',
      label: 'The [firmware](firmware.md), emulated',
      testedAgainst: 'the TypeScript servo',
      async open(controls, settings, seed) {
        const { openEmulated } = await import('./emulator/index.ts');
        const plan = await openEmulated(controls, settings, seed);
        return { ...plan, settings: [...KIT_SETTINGS, 'usb'] };
      },
    },
  ],
};
