// What can be measured of WCAG AA: contrast, reflow and labels. Also a thumb's 44 px, and a projector's edges.
() => {
  const faults = [];
  const luminance = (colour) => {
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : colour;
  };
  for (const element of document.querySelectorAll("main *")) {
    if (!element.checkVisibility() || element.closest("svg")) continue;
    const words = [...element.childNodes].find((node) => node.nodeValue?.trim())?.nodeValue.trim();
    const [dark, light] = [getComputedStyle(element).color, ground(element)].map(luminance).sort((a, b) => a - b);
    const box = (element.closest("label") ?? element).getBoundingClientRect();
    if (words && (light + 0.05) / (dark + 0.05) < 4.5) faults.push(`faint: ${words}`);
    if (words && box.right > innerWidth + 1) faults.push(`too wide: ${words}`);
    if (words && document.body.matches(".room") && box.bottom > innerHeight + 1) faults.push(`too low: ${words}`);
    if (element.matches("input, select, textarea") && !element.labels.length) faults.push(`no label: ${element.tagName}`);
    if (element.matches("button, a, input, select, summary") && Math.min(box.width, box.height) < 44) {
      faults.push(`small: ${element.outerHTML}`);
    }
  }
  return faults;
}
