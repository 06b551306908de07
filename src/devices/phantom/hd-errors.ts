import type { Hdapi, HdError } from './hdapi.ts';

const CHECK_CONNECTION = 'Check its cable, its power and the vendor’s setup program';

/** What each of HDAPI's error codes means to the person at the device. */
const MEANINGS: Readonly<Record<number, string | undefined>> = {
  0x104: `no device was found. ${CHECK_CONNECTION}`,
  0x200: 'the motors are too warm. Let them cool, and lower the gain',
  0x201: 'the force passed the device’s limit. Lower the gain',
  0x202: 'the force changed too fast. Lower the gain',
  0x203: 'the stylus moved too fast. Hold it while the force is on',
  0x204: 'the motors could not give the force',
  0x300: `the device reports a fault. ${CHECK_CONNECTION}`,
  0x301: 'the device is already in use. Close the other program',
  0x302: `the device does not answer. ${CHECK_CONNECTION}`,
  0x303: `the device is not set up. ${CHECK_CONNECTION}`,
  0x304: 'the servo could not keep its rate. Close other busy programs',
  0x600: 'the OpenHaptics licence is missing or not valid',
};

/** A library that repeats an error for ever must not hold up the servo. */
const MAX_ERRORS = 32;

/** The block of codes that the vendor's header calls force errors. A device recovers from these. */
const isForceError = ({ code }: HdError): boolean => code >> 8 === 2;

/**
 * Empties the error stack. Returns its oldest force error, and throws its oldest error of any other
 * kind: the newer ones follow from that.
 */
export function checkErrors(hd: Hdapi): HdError | undefined {
  let forceError: HdError | undefined;
  let fatal: HdError | undefined;
  for (let count = 0; count < MAX_ERRORS; count++) {
    const error = hd.getError();
    if (error.code === 0) break;
    if (isForceError(error)) forceError = error;
    else fatal = error;
  }
  if (fatal) throw new Error(describeError(hd, fatal));
  return forceError;
}

export function describeError(hd: Hdapi, { code, internalCode }: HdError): string {
  const meaning = MEANINGS[code] ?? 'OpenHaptics refused a call';
  const words = hd.getErrorString(code) ?? 'no description';
  return `${meaning} (HDAPI error 0x${code.toString(16)}, internal ${internalCode}: ${words})`;
}
