/** Where a drawing leaves room for a frame's own. The frame's `index` stands between the brackets. */
export const FRAME_SLOT = /url\("frame:(-?\d+)"\)/g;
export const frameSlot = (index: number): string => `url("frame:${index}")`;
