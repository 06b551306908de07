import { describeConformance } from '../../../test/support/conformance.ts';
import { TurningWheel } from '../../../test/support/turning-wheel.ts';

describeConformance('a Logitech wheel', ({ hand, reversed }) => new TurningWheel(hand, reversed));
