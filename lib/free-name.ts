/** The name itself if it is free, or else the first free one of `name_2`, `name_3` and so on. */
export function freeName(
  name: string,
  isTaken: (name: string) => boolean,
  numbered = (number: number): string => `${name}_${number}`,
): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = numbered(number);
  return free;
}
