/** A Claude model's id without a provider's wrapping, a date or a context suffix. Null for any other model. */
export function claudeModel(id: string | null | undefined): string | null {
  const name = /(?:^|[./])(claude-[a-z0-9.-]{1,60})/.exec(id?.toLowerCase() ?? "")?.[1];
  return name?.replace(/(-\d{8})?(-v\d+)?(-latest)?$/, "").replaceAll(".", "-").replace(/-0$/, "") ?? null;
}

/** A model as people name it, such as "Opus 5.5". Null when the id is not a Claude model's. */
export function modelTitle(id: string | null | undefined): string | null {
  const parts = claudeModel(id)?.split("-").slice(1) ?? [];
  const family = parts.find((part) => /^[a-z]+$/.test(part));
  const version = parts.filter((part) => /^\d{1,2}$/.test(part)).join(".");
  return family && version ? `${family[0].toUpperCase()}${family.slice(1)} ${version}` : null;
}
