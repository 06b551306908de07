import { importCycle } from './import-cycle.js';
import { importOrder } from './import-order.js';
import { portableMaths } from './portable-maths.js';

export default {
  meta: { name: 'tactum' },
  rules: {
    'import-cycle': importCycle,
    'import-order': importOrder,
    'portable-maths': portableMaths,
  },
};
