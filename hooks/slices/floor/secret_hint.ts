/** Finds text that may name a secret file. `secrets/kinds.ts` decides, and is loaded only after a match. */
export const SECRET_HINT =
  /(^|[\\/=@<:*{,])(\.(env\b|ssh|gnupg|aws|azure|docker\b|kube|[nm]\w+rc$|pypirc|pgpass|my\.cnf|git-cred|vault-t|dev\.vars|cred)|id_(rsa|dsa|ec|ed|\*)|_netrc|g?shadow$|environ$)|\.env$|credentials(\.\w+)?$|gcloud[\\/]|gh[\\/]hosts|_key$/i;
