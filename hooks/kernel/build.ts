import manifest from "../../package.json" with { type: "json" };

/** Which claudetto this is. Import it as `#build`: a build puts its own values in this module's place. */
export const BUILD: { readonly version: string; readonly commit: string } = {
  version: manifest.version,
  commit: "source",
};
