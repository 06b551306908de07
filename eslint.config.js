import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importCycle } from './scripts/import-cycle.js';
import { importOrder } from './scripts/import-order.js';

const TESTS = ['**/*.test.ts', 'test/**'];
const VIEWS = ['src/scenes/*/view.ts', 'src/scenes/*/view/**'];
const DOM = ['window', 'document', 'localStorage', 'navigator', 'requestAnimationFrame'];
const CLOCKS = ['Date', 'performance', 'setTimeout', 'setInterval'];

/** Engines round these, and every power but a square or one of 2, each in its own way. */
const UNPORTABLE = [
  "MemberExpression[object.name='Math'][property.name=/^(a?(sin|cos|tan)|exp|log|pow|cbrt|hypot)/]",
  "VariableDeclarator[init.name='Math']",
  '[operator=/^\\*\\*/]:not([right.value=2], [left.value=2])',
];

export default tseslint.config(
  { ignores: ['dist/', 'test-results/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'max-lines': ['error', 400] },
  },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['{src,bench,examples,templates}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  {
    // AssemblyScript: its own compiler checks the types.
    files: ['kernel/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { tactum: { rules: { 'import-order': importOrder, 'import-cycle': importCycle } } },
    rules: { 'tactum/import-order': 'error', 'tactum/import-cycle': 'error' },
  },
  {
    files: ['src/{core,io,haptics,effects,engine,recording}/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', ...DOM] },
  },
  {
    files: ['{src,bench,test}/**'],
    ignores: ['src/runtime/simulation.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Engine', property: 'open', message: 'Use openSimulation.' },
      ],
    },
  },
  {
    files: [
      'src/{effects,haptics,touch,world2d,tracks,scenes}/**',
      'src/engine/{rig,scene}/**',
      'src/devices/{plant,linkage,hapkit/simulation}/**',
      'src/devices/*/simulated-*',
    ],
    ignores: [...TESTS, ...VIEWS, '**/picture.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: UNPORTABLE.join(),
          message: 'Use `maths`, which gives the same bits everywhere.',
        },
      ],
    },
  },
  {
    files: ['src/{scenes,tracks}/**'],
    ignores: [...TESTS, ...VIEWS],
    rules: {
      'no-restricted-globals': ['error', ...DOM, ...CLOCKS],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
