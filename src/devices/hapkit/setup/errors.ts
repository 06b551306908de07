import { SetupError } from '../../setup/setup-error.ts';

/** The problems whose words never change, by id. */
const PROBLEMS = {
  'not-calibrated':
    'The board is not calibrated, so it gives no force. Calibrate it, in the page or with ' +
    '"tactum calibrate".',
  'stuck-handle':
    'The handle is stuck or too stiff. Unplug the 12 V supply, clear whatever is in its way, and ' +
    'check that the drive cable is neither crossed on its pulley nor too tight.',
  'motor-power-off':
    'The sensor works and the handle is free, but the motor does not move it. Plug in the 12 V ' +
    'supply, and check that the motor is wired to the M1 terminals. If both are right, ' +
    'the drive cable may be too tight.',
  'push-too-weak':
    "The handle is free, but the motor does not move it. The board's older firmware pushes too " +
    'weakly to tell a large dead band from a missing 12 V supply. Flash it, and try again.',
  'frozen-sensor':
    'The handle moves, but the magnetic sensor does not follow. Check that the magnet is fixed ' +
    "to the motor's shaft and faces the sensor, and that the drive cable turns the shaft.",
  'frozen-encoder':
    'The handle moves, but the encoder does not count. Check its power, and that its A and B ' +
    'go to D2 and D3.',
  'frozen-rail':
    "The rail's encoder hardly counted. Slide the carriage from end to end. If you did, check " +
    "the belt, the encoder's power, and that its A and B go to D2 and D3.",
  'not-moved': 'The handle was not moved. Start again, and take it to each stop when asked.',
  'not-still':
    'The handle or the carriage kept moving. Start again, keep it still after each step, and ' +
    'take your hand right off when asked to let go.',
  'not-centred':
    'The handle was not near the middle of its travel, where the motor has room to move it. If ' +
    'it falls to one side by itself, balance it about its pivot.',
  'handle-held':
    'The motor pushed, but something held the handle back. Let go of it, and check that ' +
    'nothing touches it.',
  'handle-disturbed':
    'Something other than the motor moved the handle during a push. Keep your hands off it and ' +
    'the table still. If it falls to one side by itself, balance it about its pivot.',
  'link-stalled':
    "The board's readings paused during each push, so the motor was cut. Close other busy " +
    'programs, keep this window in front, and try another USB cable or socket.',
} as const;

export function problem(id: keyof typeof PROBLEMS): SetupError {
  return new SetupError(id, PROBLEMS[id]);
}
