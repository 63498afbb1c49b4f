// What the bundler makes of the files that are not scripts.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.woff2" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
