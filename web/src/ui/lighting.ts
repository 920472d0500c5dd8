/** Draws the eye to a part of one of the library's pictures or tables. */

/** How far from the middle of its frame an element may be, as a share of the frame: clear of any labels. */
const IN_SIGHT = 0.3;

/** Gives the class `name` to the elements that match, and takes it from the others. */
export function light(root: Element | null, name: string, selector: string): void {
  root?.querySelectorAll(`.${name}`).forEach((element) => element.classList.remove(name));
  root?.querySelectorAll(selector).forEach((element) => element.classList.add(name));
}

export function centre(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Scrolls the picture or the table, and not the page, if the element is out of sight. */
export function reveal(element: Element | null | undefined): void {
  const frame = element?.closest("figure, .table");
  if (!element || !frame) return;
  const [x, y] = centre(element);
  const [middleX, middleY] = centre(frame);
  const beyond = (distance: number, size: number) => (Math.abs(distance) > size * IN_SIGHT ? distance : 0);
  frame.scrollBy(beyond(x - middleX, frame.clientWidth), beyond(y - middleY, frame.clientHeight));
}
