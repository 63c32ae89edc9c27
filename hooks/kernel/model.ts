/** A Claude model's id without a provider's wrapping, a date or a context suffix. Null for any other model. */
export function claudeModel(id: string | null | undefined): string | null {
  const name = /(?:^|[./])(claude-[a-z0-9.-]{1,60})/.exec(id?.toLowerCase() ?? "")?.[1];
  return name?.replace(/(-\d{8})?(-v\d+)?(-latest)?$/, "").replaceAll(".", "-").replace(/-0$/, "") ?? null;
}
