export const hasAir = 0;
