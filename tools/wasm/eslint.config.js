import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
    { files: ['**/view/page/*.js'], languageOptions: { globals: { L: 'readonly' } } },
    { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'max-len': ['error', { code: 120 }] } },
];
