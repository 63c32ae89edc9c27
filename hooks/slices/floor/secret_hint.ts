const CLUES = "/. \\. =. @. <. :. *. {. ,. .env id_ _netrc _key shadow credentials gcloud hosts".split(" ");
const SECRET_HINT =
  /(^|[\\/=@<:*{,])(\.(env\b|ssh|gnupg|aws|azure|docker\b|kube|[nm]\w+rc$|pypirc|pgpass|my\.cnf|git-cred|vault-t|dev\.vars|cred)|id_(rsa|dsa|ec|ed|\*)|_netrc|g?shadow$)|\.env$|credentials(\.\w+)?$|gcloud[\\/]|gh[\\/]hosts|_key$/i;

/** Whether a text may name a secret file. `secrets/kinds.ts` decides, and is loaded only after a match. */
export function mayBeSecret(text: string): boolean {
  // Compiling the pattern costs more than all the other tests of a harmless call.
  const lower = `/${text.toLowerCase()}`;
  return CLUES.some((clue) => lower.includes(clue)) && SECRET_HINT.test(text);
}
