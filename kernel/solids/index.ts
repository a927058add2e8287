export const hasSolids = 0;
