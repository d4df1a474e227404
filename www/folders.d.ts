/** The texts in a folder of the project, by file name. See folders.mjs. */
declare module 'folder:*' {
  const texts: Record<string, string>;
  export default texts;
}
