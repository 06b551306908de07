import { looseName } from '../../core/errors.ts';

export const LOGITECH = 0x046d;

export interface WheelModel {
  readonly name: string;
  /** In native mode. */
  readonly productId: number;
  /** The commands that make it leave a compatibility mode. It then restarts. */
  readonly toNative: readonly (readonly number[])[];
  /** The length of its input report, in bytes. */
  readonly reportBytes: number;
  /** The steering is `bits` wide, from bit `shift` of the little-endian word at byte `at`. */
  readonly steering: { readonly at: number; readonly shift: number; readonly bits: number };
  /** The brake is in the next byte. */
  readonly throttleAt: number;
}

const REVERT_ON_USB_RESET = [0xf8, 0x0a];

export const MODELS: readonly WheelModel[] = [
  {
    name: 'G25',
    productId: 0xc299,
    toNative: [[0xf8, 0x10]],
    reportBytes: 11,
    steering: { at: 3, shift: 2, bits: 14 },
    throttleAt: 5,
  },
  {
    name: 'G27',
    productId: 0xc29b,
    toNative: [REVERT_ON_USB_RESET, [0xf8, 0x09, 0x04, 0x01]],
    reportBytes: 11,
    steering: { at: 3, shift: 2, bits: 14 },
    throttleAt: 5,
  },
  {
    name: 'G29',
    productId: 0xc24f,
    toNative: [REVERT_ON_USB_RESET, [0xf8, 0x09, 0x05, 0x01, 0x01]],
    reportBytes: 12,
    steering: { at: 4, shift: 0, bits: 16 },
    throttleAt: 6,
  },
  {
    name: 'Driving Force GT',
    productId: 0xc29a,
    toNative: [REVERT_ON_USB_RESET, [0xf8, 0x09, 0x03, 0x01]],
    reportBytes: 8,
    steering: { at: 4, shift: 0, bits: 14 },
    throttleAt: 6,
  },
];

/** Every model can pose as a Driving Force, which is how it starts, or as a Driving Force Pro. */
const COMPATIBILITY_IDS = [0xc294, 0xc298];

const PRODUCT_IDS = [...MODELS.map(({ productId }) => productId), ...COMPATIBILITY_IDS];

const JOYSTICK = { usagePage: 0x01, usage: 0x04 };

/** For `navigator.hid.requestDevice({ filters })`. */
export const WHEEL_FILTERS: HIDDeviceFilter[] = PRODUCT_IDS.map((productId) => {
  return { vendorId: LOGITECH, productId, ...JOYSTICK };
});

export const PS3_MODE_ADVICE =
  'A G29 is listed only in PS3 mode. Set its switch to PS3, or if it has no switch, use the ' +
  'button combination in its manual. Then plug it in again.';

/** The chooser gives one HIDDevice for each USB interface. This is true of the one to open. */
export function isWheel({ vendorId, productId, collections }: HIDDevice): boolean {
  return (
    vendorId === LOGITECH &&
    PRODUCT_IDS.includes(productId) &&
    collections.some(({ usagePage, usage }) => {
      return usagePage === JOYSTICK.usagePage && usage === JOYSTICK.usage;
    })
  );
}

/** The model that a product name holds, such as "G27 Racing Wheel". */
export function modelNamed(productName: string): WheelModel | undefined {
  return MODELS.find(({ name }) => looseName(productName).includes(looseName(name)));
}
