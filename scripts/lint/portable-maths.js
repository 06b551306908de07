// The lint rule that keeps simulations off the maths that each JavaScript engine rounds its own way.

/** These functions, and every power but a square or one of 2. */
const UNPORTABLE = [
  "MemberExpression[object.name='Math'][property.name=/^(a?(sin|cos|tan)|exp|log|pow|cbrt|hypot)/]",
  "VariableDeclarator[init.name='Math']",
  '[operator=/^\\*\\*/]:not([right.value=2], [left.value=2])',
];

export const portableMaths = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    [UNPORTABLE.join()](node) {
      context.report({ node, message: 'Use `maths`, which gives the same bits everywhere.' });
    },
  }),
};
