export const solidTables = {} as const;

export const solidConstants = {} as const;

// biome-ignore lint/suspicious/noEmptyInterface: to be filled
export interface SolidKernel {}
