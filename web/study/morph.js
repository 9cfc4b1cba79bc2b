// Bringing a part of the page up to date, without touching what has not changed.

/**
 * Gives `old` the content of `fresh`. Nodes that stay keep their focus, their scrolling and an open menu.
 * @param {Node} old
 * @param {Node} fresh Is taken apart.
 */
export function morph(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, i) => {
    if (!before[i]) old.appendChild(node);
    else if (!before[i].cloneNode().isEqualNode(node.cloneNode())) before[i].replaceWith(node);
    else if (!before[i].isEqualNode(node)) morph(before[i], node);
  });
  for (const node of before.slice(after.length)) node.remove();
}
