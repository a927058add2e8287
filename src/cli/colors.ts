/** No more than these, since in SVG a colour can also be the address of something to fetch. */
const NUMERIC = /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(rgb|hsl)a?\([\w\s.,%/+-]*\))$/i;
const NAMED = /^[a-z]+$/i;

export const asColor = (value: unknown): string | undefined =>
  typeof value === "string" && (NUMERIC.test(value) || NAMED.test(value)) ? value : undefined;

/** A bare word in `userData` is more often a tag than a colour. */
export const colorOf = ({ userData }: { userData: unknown }): string | undefined =>
  typeof userData === "string" && NUMERIC.test(userData)
    ? userData
    : asColor((userData as { color?: unknown } | null)?.color);
