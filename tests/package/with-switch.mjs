// The package, and the translator's switch, which it does not export.
export { setTranslation, translatedModules } from '../../pkg/generated/hornbook.js';
export * from '../../pkg/src/index.ts';
