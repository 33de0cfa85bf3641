// The sweep's layout checks. Each returns defects as strings that name elements and contain no measurements,
// so that one fault on many screens is reported once. Requires sweep_page.js.
/* global melonDrop, sweep */
{
  const MIN_FONT_PIXELS = 12;
  const TOLERANCE_PIXELS = 1.5;
  const MESSAGE_SELECTOR = "#messages > :not(#offers), #offer, #toast, #twist";
  const SCORE_SELECTOR = "#score, .player, #final";
  const NEXT_SELECTOR = "#next, .upcoming";

  /** A sentence in an element that matches one of these selectors may be invisible. */
  const INVISIBLE_SENTENCE_RULES = [
    // For screen readers only.
    ".visually-hidden, .visually-hidden *",
    "[data-card] #result-title",
    // Python has hidden the element or its panel.
    "[hidden], [hidden] *",
    // The panel belongs to another screen or mode, and keeps its last text.
    "#app:not([data-card], [data-screen=replay]) #outcome *",
    "#app:not([data-card]) #over-actions *",
    "#app:not([data-screen=replay]) #replay-actions *",
    "[data-activity=review] :is(#outcome *, #fever)",
    "#app:not([data-duel]) .player *",
    "#app:not([data-race]) #ghost *",
    "#app:not([data-medals]) #aim-box *",
    "[data-race] :is(#highlights *, #near-miss)",
    "#result:has(#day-result:not([hidden])) #near-miss",
    // A <select> displays only its selected option.
    "option",
  ].join();

  const getRect = (element) => element.getBoundingClientRect();
  const getName = (element) => {
    if (element.dataset.sweep) return element.dataset.sweep;
    // Collapse the rows of a template, whose ids differ in a number.
    if (element.id) return `#${element.id.replace(/\d+/g, "*")}`;
    return `${getContainerName(element)} ${element.classList[0] ? `.${element.classList[0]}` : element.localName}`;
  };
  const getContainerName = (element) => getName(element.parentElement.closest("[id]"));
  const intersectRects = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => Math.min(right - left, bottom - top) > TOLERANCE_PIXELS;

  const overlapsRing = ({ left, right, top, bottom }, { centerX, centerY, innerRadius, outerRadius }) => {
    const [dx, dy] = [[left - centerX, centerX - right], [top - centerY, centerY - bottom]];
    const minDistance = Math.hypot(Math.max(0, ...dx), Math.max(0, ...dy));
    const maxDistance = Math.hypot(Math.min(...dx), Math.min(...dy));
    return minDistance < outerRadius - TOLERANCE_PIXELS && maxDistance > innerRadius + TOLERANCE_PIXELS;
  };
  const overlapsArea = (rect, area) => (area.outerRadius ? overlapsRing(rect, area) : hasArea(intersectRects(area, rect)));

  /** A fixed element is clipped only from its containing block upwards, which Chromium reports as `offsetParent`. */
  const getContainingElement = (element) =>
    getComputedStyle(element).position === "fixed" ? (element.offsetParent ?? document.body) : element.parentElement;

  /** Returns the part of `rect` that is inside the viewport, `element` and each ancestor that clips its content. */
  const clipRect = (rect, element) => {
    let clipped = intersectRects(rect, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    for (let parent = element; parent !== document.body; parent = getContainingElement(parent)) {
      const { overflow, contain, clipPath } = getComputedStyle(parent);
      if (overflow !== "visible" || clipPath !== "none" || /paint|strict|content/.test(contain)) {
        clipped = intersectRects(clipped, getRect(parent));
      }
    }
    return clipped;
  };
  const getVisibleRect = (element) => clipRect(getRect(element), element);
  const isVisible = (element) => sweep.isRendered(element) && hasArea(getVisibleRect(element));
  const findVisible = (selector) => [...sweep.getScope().querySelectorAll(selector)].filter(isVisible);

  const findUnreachableControls = () =>
    sweep.listControls().flatMap((control) => {
      sweep.scrollToElement(control);
      const { x, y, width, height } = getRect(control);
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      // A disabled control has `pointer-events: none`, so the hit goes to its parent.
      if (control.contains(hit) || (control.disabled && hit === control.parentElement)) return [];
      return `unreachable: ${getName(control)} is ${hit ? "covered or clipped" : "outside the viewport"}`;
    });

  const findInvisibleSentences = () =>
    [...sweep.sentenceIds].flatMap((id) => {
      const element = document.getElementById(id);
      if (!sweep.getScope().contains(element) || element.matches(INVISIBLE_SENTENCE_RULES)) return [];
      if (!element.textContent) return [];
      if (!sweep.isRendered(element)) return `sentence: ${getName(element)} is not displayed`;
      sweep.scrollToElement(element);
      const range = new Range();
      range.selectNodeContents(element);
      const rect = getRect(range);
      const clipped = clipRect(rect, element);
      if (!hasArea(clipped)) return `sentence: ${getName(element)} is not displayed`;
      // A text rectangle includes the font's ascent and descent, which extend beyond the glyphs.
      const maxClippedHeight = parseFloat(getComputedStyle(element).fontSize) * 0.4;
      const isClipped =
        clipped.right - clipped.left < rect.width - TOLERANCE_PIXELS ||
        Math.max(clipped.top - rect.top, rect.bottom - clipped.bottom) > maxClippedHeight;
      return isClipped ? `sentence: ${getName(element)} is clipped` : [];
    });

  const findSmallText = (root = sweep.getScope()) =>
    [root, ...root.querySelectorAll("*")].flatMap((element) => {
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      if (!(hasText || element.matches("select, input[type=text]")) || !sweep.isRendered(element)) return [];
      if (parseFloat(getComputedStyle(element).fontSize) > MIN_FONT_PIXELS - 0.01) return [];
      sweep.scrollToElement(element);
      return isVisible(element) ? `small text: ${getName(element)} is under ${MIN_FONT_PIXELS} px` : [];
    });

  /** Returns `[name, area, element]` for everything that a message must not cover. */
  const listProtectedAreas = ({ wallThickness, heldRangeByMode }) => {
    const isInDialog = sweep.getScope().localName === "dialog";
    const createArea = (name, element) => [name, getVisibleRect(element), element];
    const areas = [
      ...findVisible(SCORE_SELECTOR).map((element) => createArea("the score", element)),
      ...findVisible(NEXT_SELECTOR).map((element) => createArea("Next", element)),
      ...sweep.listControls().map((item) => createArea(isInDialog ? "a dialog's control" : getName(item), item)),
    ];
    const { bowl, mode, screen } = melonDrop.state();
    if (!bowl || isInDialog) return areas;
    const board = getRect(document.getElementById("board"));
    const lineY = board.bottom - board.height * document.documentElement.style.getPropertyValue("--line-share");
    const isPlanet = document.documentElement.dataset.playfield === "planet";
    const [centerX, centerY] = [board.left + board.width / 2, board.top + board.height / 2];
    const scale = isPlanet ? (centerY - lineY) / bowl.line : board.width / (bowl.width + 2 * wallThickness);
    // On a planet, a band is the ring that crosses `top` and `bottom` directly above the center.
    const createBand = (top, bottom) =>
      isPlanet
        ? { centerX, centerY, innerRadius: centerY - bottom, outerRadius: centerY - top }
        : { left: board.left, right: board.right, top, bottom };
    areas.push(["the line", createBand(lineY - 2, lineY + 2)]);
    // The held fruit can be at any x, and of any tier that the mode deals.
    const [bottomOffset, topOffset] = heldRangeByMode[mode];
    if (screen !== "over") {
      areas.push(["the held fruit", createBand(lineY - topOffset * scale, lineY - bottomOffset * scale)]);
    }
    return areas;
  };

  const findCoveringMessages = (geometry, selector = MESSAGE_SELECTOR) => {
    const messages = findVisible(selector).filter((message) => message.textContent.trim());
    const areas = messages.length ? listProtectedAreas(geometry) : [];
    return messages.flatMap((message) =>
      areas
        .filter(([, , element = null]) => !message.contains(element))
        .filter(([, area]) => overlapsArea(getRect(message), area))
        .map(([name]) => `message: ${getName(message)} covers ${name}`),
    );
  };

  /**
   * Displays each of `samples` alone, checks it, and restores the page.
   * A sample is `{id, textById}`, where `id` is the message's element.
   */
  const findSampleMessageDefects = (geometry, samples) => {
    const defects = [];
    const elements = [...new Set(samples.flatMap(({ id, textById }) => [id, ...Object.keys(textById)]))];
    const savedStates = elements.map((id) => document.getElementById(id)).map((element) => ({
      element,
      hidden: element.hidden,
      text: element.childElementCount ? null : element.textContent,
    }));
    for (const { id, textById } of samples) {
      const message = document.getElementById(id);
      if (!sweep.getScope().contains(message)) continue;
      for (const sample of samples) document.getElementById(sample.id).hidden = sample.id !== id;
      for (const [textId, text] of Object.entries(textById)) document.getElementById(textId).textContent = text;
      sweep.finishAnimations();
      defects.push(...findCoveringMessages(geometry, `#${id}`), ...findSmallText(message));
      const [rect, visibleRect] = [getRect(message), getVisibleRect(message)];
      const isClipped = Object.keys(visibleRect).some((side) => Math.abs(visibleRect[side] - rect[side]) > 4);
      if (sweep.isRendered(message) && isClipped) defects.push(`message: #${id} is clipped`);
      for (const { element, hidden, text } of savedStates) {
        element.hidden = hidden;
        if (text !== null) element.textContent = text;
      }
    }
    return defects;
  };

  const setLanguage = async (language) => {
    if (document.documentElement.lang.startsWith(language)) return;
    // This is test setup. The crawl operates the same <select> with real input.
    const select = Object.assign(document.getElementById("setting-language"), { value: language });
    select.dispatchEvent(new Event("change", { bubbles: true }));
    await sweep.waitUntil(() => document.documentElement.lang.startsWith(language));
  };

  /** Returns `{language, defects, keys}` for each key of `samplesByLanguage`. `keys` lists the controls. */
  sweep.inspectLayout = async (geometry, samplesByLanguage) => {
    dispatchEvent(new Event("resize")); // Reports the new size to Python before the browser's next frame.
    const results = [];
    for (const [language, samples] of Object.entries(samplesByLanguage)) {
      await setLanguage(language);
      sweep.finishAnimations();
      const defects = [...findCoveringMessages(geometry), ...findSampleMessageDefects(geometry, samples)];
      sweep.finishAnimations(); // Restoring a message restarts its animation.
      defects.push(...findUnreachableControls(), ...findInvisibleSentences(), ...findSmallText());
      results.push({ language, defects, keys: sweep.listControls().map(sweep.getKey) });
    }
    return results;
  };
}
