// Shows beside the pointer whatever contentAt(event) lists.

const tooltip = document.getElementById("tooltip");

function explainOnHover(target, contentAt) {
  const offset = 14;
  const fit = (pointer, size, room) => Math.max(0, pointer + offset + size < room ? pointer + offset : pointer - offset - size);
  const show = (event) => {
    const content = contentAt(event);
    tooltip.replaceChildren(...content);
    tooltip.hidden = content.length === 0;
    tooltip.style.left = `${fit(event.clientX, tooltip.offsetWidth, innerWidth)}px`;
    tooltip.style.top = `${fit(event.clientY, tooltip.offsetHeight, innerHeight)}px`;
  };
  target.addEventListener("pointermove", show);
  target.addEventListener("pointerdown", show);
  target.addEventListener("pointerleave", () => (tooltip.hidden = true));
}

