export const find = <E extends HTMLElement>(selector: string): E => document.querySelector(selector) as E;

export const findAll = <E extends HTMLElement>(selector: string): E[] => [...document.querySelectorAll<E>(selector)];

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const onClick = (selector: string, action: () => void): void => find(selector).addEventListener("click", action);

/** Writing the same text again would lay the page out, and have a screen reader repeat it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
