export const airTables = {} as const;

export const airConstants = {} as const;

// biome-ignore lint/suspicious/noEmptyInterface: to be filled
export interface AirKernel {}
