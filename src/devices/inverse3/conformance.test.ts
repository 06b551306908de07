import { describeConformance } from '../../../test/support/conformance.ts';
import { mockInverse3 } from '../../../test/support/inverse3.ts';

describeConformance('an Inverse3', (build) => mockInverse3(build, { lagMs: 2 }));
