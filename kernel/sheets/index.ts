export const hasSheets = 0;
