export const sheetTables = {} as const;

export const sheetConstants = {} as const;

// biome-ignore lint/suspicious/noEmptyInterface: to be filled
export interface SheetKernel {}
