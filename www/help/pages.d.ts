/** The text of each page of docs/, by file name. Made by www/build.mjs. */
declare module 'manual' {
  const pages: Record<string, string>;
  export default pages;
}
