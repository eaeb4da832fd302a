import js from '@eslint/js';

export default [js.configs.recommended, { rules: { eqeqeq: 'error', 'max-len': ['error', { code: 120 }] } }];
