export interface Config {
  /** The origin that people's browsers use, for links. */
  publicUrl: string;
}
