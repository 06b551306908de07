import { choice, number, type ParamValues } from '../../../index.ts';

const body = { group: 'Car: body' };
const tyres = { group: 'Car: tyres' };
const drive = { group: 'Car: engine and brakes' };
const steering = { group: 'Car: steering' };
const trail = { ...steering, min: 0, max: 0.2, slider: [0, 0.06], unit: 'm' } as const;
const cornering = { ...tyres, default: 21.92, min: 2, max: 200, slider: [8, 60] } as const;
const axle = { ...body, min: 0.05, max: 5, slider: [0.3, 2.5], unit: 'm' } as const;

/** The defaults are the road car: CommonRoad's vehicle 2, a BMW 320i. docs/reference/race.md has sources. */
export const CAR_PARAMS = {
  tyre: choice({
    ...tyres,
    default: 'brush',
    options: ['brush', 'linear'],
    help: "A linear tyre's side force has no limit, as in the textbook model.",
  }),
  grip: number({
    ...tyres,
    default: 1.0489,
    min: 0.05,
    max: 5,
    slider: [0.2, 2.5],
    help: 'The friction coefficient on tarmac.',
  }),
  frontGripScale: number({
    ...tyres,
    default: 0.95,
    min: 0.5,
    max: 1.5,
    help: 'Below 1, the front tyres slide before the rear ones.',
  }),
  loadSensitivity: number({
    ...tyres,
    default: 0,
    min: 0,
    max: 0.2,
    help: 'The share of its grip that a tyre loses for each added static load.',
  }),
  frontCornering: number({ ...cornering, unit: '1/rad', help: 'Cornering stiffness over load.' }),
  rearCornering: number({ ...cornering, unit: '1/rad', help: 'Cornering stiffness over load.' }),
  frontStiffnessScale: number({
    ...tyres,
    default: 1,
    min: 0.05,
    max: 10,
    slider: [0.4, 1.6],
    help: 'Multiplies the front stiffness. Less gives understeer.',
  }),
  mass: number({
    ...body,
    default: 1093.3,
    min: 1,
    max: 40_000,
    slider: [100, 2500],
    unit: 'kg',
  }),
  yawInertia: number({
    ...body,
    default: 1791.6,
    min: 0.01,
    max: 500_000,
    slider: [20, 4000],
    unit: 'kg·m²',
  }),
  frontAxle: number({ ...axle, default: 1.1562, help: 'Ahead of the centre of mass.' }),
  rearAxle: number({ ...axle, default: 1.4227, help: 'Behind the centre of mass.' }),
  massHeight: number({
    ...body,
    default: 0.6137,
    min: 0,
    max: 2,
    unit: 'm',
    help: 'The height of the centre of mass, which sets the load transfer.',
  }),
  carWidth: number({ ...body, default: 1.61, min: 0.1, max: 3, unit: 'm' }),
  dragArea: number({ ...body, default: 0.65, min: 0, max: 10, slider: [0, 3], unit: 'm²' }),
  downforceArea: number({ ...body, default: 0, min: 0, max: 10, unit: 'm²' }),
  frontDownforceShare: number({ ...body, default: 0.44, min: 0, max: 1 }),
  power: number({
    ...drive,
    default: 90_000,
    min: 10,
    max: 2_000_000,
    slider: [5000, 800_000],
    unit: 'W',
    help: 'At the rear wheels.',
  }),
  gears: number({ ...drive, default: 5, min: 1, max: 10, integer: true }),
  frontBrakeShare: number({ ...drive, default: 0.66, min: 0, max: 1 }),
  steeringRatio: number({
    ...steering,
    default: 16,
    min: 1,
    max: 40,
    help: "The steering wheel's angle over the road wheels'.",
  }),
  maxSteer: number({
    ...steering,
    default: 0.545,
    min: 0.1,
    max: 1.1,
    unit: 'rad',
    help: 'Full lock, at the road wheels.',
  }),
  mechanicalTrail: number({ ...trail, default: 0.02, help: 'From the caster angle.' }),
  pneumaticTrail: number({ ...trail, default: 0.03, help: 'It shrinks as the tyre slides.' }),
};

export type CarSpec = ParamValues<typeof CAR_PARAMS>;

export const CAR_PRESETS = {
  formula: {
    grip: 1.8,
    frontGripScale: 0.93,
    loadSensitivity: 0.07,
    frontCornering: 30,
    rearCornering: 36,
    mass: 660,
    yawInertia: 450,
    frontAxle: 1.8,
    rearAxle: 1.6,
    massHeight: 0.3,
    carWidth: 1.8,
    dragArea: 1.35,
    downforceArea: 4.5,
    power: 735_000,
    gears: 8,
    frontBrakeShare: 0.6,
    steeringRatio: 10,
    maxSteer: 0.4,
    mechanicalTrail: 0.015,
    pneumaticTrail: 0.025,
  },
  kart: {
    grip: 1.5,
    frontGripScale: 0.92,
    frontCornering: 40.7,
    rearCornering: 41.9,
    mass: 165,
    yawInertia: 25,
    frontAxle: 0.645,
    rearAxle: 0.4,
    massHeight: 0.25,
    carWidth: 1.3,
    dragArea: 0.7,
    power: 20_100,
    gears: 1,
    frontBrakeShare: 0,
    steeringRatio: 2,
    maxSteer: 0.52,
    mechanicalTrail: 0.035,
    pneumaticTrail: 0.012,
  },
} satisfies Record<string, Partial<CarSpec>>;
