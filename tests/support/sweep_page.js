// The sweep's hooks in the page: a manual clock, mocks of platform APIs, and the list of controls.
// It must run before skip_frames.js, which wraps the functions that are replaced here.
/* global melonDrop, skipFrames, fireActionTimer, FEATURE_MARKUP */
{
  const CONTROL_SELECTOR = "button, input:not([type=file]), select, textarea, a[href], summary";
  const VARIABLE_TEXT_SELECTOR = "h2, #ask-body, [role=alert], [role=status]:not(#toast)";
  // These timers expire a message or a round's result, or repeat for ever, so `settlePage` does not fire them.
  const UNFIRED_TIMERS = ["clear-message", "blink", "check-date", "continue-match"];
  // Each frame advances the game by 4 ticks. The first limit allows for a computer's turn. A replay is never idle.
  const [MAX_FRAME_COUNT, MAX_REPLAY_FRAME_COUNT] = [200, 2];

  // `SweepPage.load_scenario` writes the setup. Applying it here discards what the previous page saved on unload.
  const setup = JSON.parse((location.protocol === "http:" && sessionStorage.getItem("sweep")) || "null");
  const sweep = (window.sweep = { externalCalls: [], sentenceIds: new Set(), templateKeys: [], dialogIds: [] });
  if (setup) {
    localStorage.clear();
    for (const [key, value] of Object.entries(setup.storage)) localStorage.setItem(key, value);
    window.Date = class extends Date {
      constructor(...args) {
        super(...(args.length ? args : [`${setup.today}T12:00`]));
      }
    };
    if (!setup.hasWebAssembly) delete window.WebAssembly;
  }

  // Frames and Python's timers run only on request, so every change follows from an input event.
  let lastFrameId = 0;
  window.requestAnimationFrame = () => ++lastFrameId;
  const nativeSetTimeout = setTimeout;
  const scheduledActions = new Set();
  window.setTimeout = (callback, delayMs, ...args) => {
    if (args[0] !== "action") return nativeSetTimeout(callback, delayMs, ...args);
    scheduledActions.add(args[1]);
    return 0;
  };

  // Encoding a whole clip takes seconds, so the control that starts a clip selects the dialog's state instead. The
  // time-lapse is cut short, a return from it reports no encoder, and any other clip stays in progress.
  const CLIP_FRAME_COUNT = 22; // just longer than the fade-out of its sound
  let isClipEncoding = false;
  const injectedMessages = [];
  const interceptClipStart = (command) => {
    const key = target?.dataset.sweep;
    isClipEncoding = key === "clip/clip-kind-time_lapse";
    if (isClipEncoding) command[3][1] = CLIP_FRAME_COUNT;
    else command.splice(2, Infinity, "discardClip");
    if (key === "clip/clip-kind-moment") injectedMessages.push(["feature-request", "clip-outcome", "unsupported", false]);
  };
  const isClipPending = () =>
    document.querySelector("#clip[open] #clip-cancel:not([hidden])") &&
    (isClipEncoding || document.querySelector("#clip[data-finding]"));

  // The bridge exchanges JSON with Python: record the targets of its sentences, and override the device's fields.
  const { parse, stringify } = JSON;
  JSON.parse = (...args) => {
    const value = parse(...args);
    for (const command of Array.isArray(value) ? value : []) {
      if (command?.[0] === "callFeature" && command[2] === "startEncoding") interceptClipStart(command);
      if (command?.[0] !== "setText") continue;
      sweep.sentenceIds[stringify(command[2]).includes('"key"') ? "add" : "delete"](command[1]);
    }
    return value;
  };
  JSON.stringify = (value, ...args) => {
    if (value?.[0]?.[0] === "state") value.unshift(...injectedMessages.splice(0));
    for (const message of Array.isArray(value) ? value : []) {
      if (message?.[0] === "device" && "user_agent" in message[1]) Object.assign(message[1], setup?.device);
    }
    return stringify(value, ...args);
  };

  // Headless Chromium has no share sheet.
  navigator.canShare = () => true;
  navigator.share = async () => void sweep.externalCalls.push("share");

  // A full-screen window cannot be resized, so `settlePage` awaits the request and then leaves full screen.
  let fullscreenRequest;
  const { requestFullscreen } = Element.prototype;
  Element.prototype.requestFullscreen = function (...args) {
    return (fullscreenRequest = requestFullscreen.apply(this, args));
  };
  const leaveFullscreen = async () => {
    await fullscreenRequest;
    if (document.fullscreenElement) await document.exitFullscreen();
  };

  /** Sets `data-sweep` on each control under `root`. The rows cloned from a <template> inherit it. */
  const markControls = (root, scopeId) => {
    for (const control of root.querySelectorAll(CONTROL_SELECTOR)) {
      const { action, detail, arrow, text } = control.dataset;
      const name = control.id || [action ?? text ?? control.localName, detail ?? arrow].filter(Boolean).join(":");
      const baseKey = `${scopeId ?? control.closest("dialog")?.id ?? "app"}/${name.replaceAll("#", "*")}`;
      let key = baseKey;
      for (let index = 2; sweep.templateKeys.includes(key); index++) key = `${baseKey}(${index})`;
      sweep.templateKeys.push(key);
      Object.assign(control.dataset, { sweep: key, sweepAction: action ?? "" });
    }
    for (const template of root.querySelectorAll("template")) {
      markControls(template.content, scopeId ?? template.closest("dialog")?.id ?? "app");
    }
  };
  const markTemplate = (root) => {
    markControls(root);
    sweep.dialogIds.push(...[...root.querySelectorAll("dialog")].map(({ id }) => id));
  };
  document.addEventListener("readystatechange", () => markTemplate(document), { once: true });

  // Mark the controls of every feature now, so that the coverage check includes a feature that was never opened.
  const innerHtmlProperty = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML");
  const markedHtmlBySource = new Map();
  const markFeatures = () => {
    for (const html of FEATURE_MARKUP) {
      const template = document.createElement("template");
      innerHtmlProperty.set.call(template, html);
      markTemplate(template.content);
      markedHtmlBySource.set(html, innerHtmlProperty.get.call(template));
    }
  };
  document.addEventListener("readystatechange", markFeatures, { once: true });
  Object.defineProperty(HTMLTemplateElement.prototype, "innerHTML", {
    set(html) {
      innerHtmlProperty.set.call(this, markedHtmlBySource.get(html));
    },
  });

  /** Polls `predicate` for at most 20 s. */
  sweep.waitUntil = async (predicate) => {
    const deadlineMs = performance.now() + 20_000;
    while (!predicate()) {
      if (performance.now() > deadlineMs) throw new Error(`Timeout while waiting until ${predicate}`);
      await new Promise((resolve) => nativeSetTimeout(resolve, 5));
    }
  };

  sweep.getScope = () => document.querySelector("dialog[open]") ?? document.getElementById("app");
  sweep.isRendered = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  sweep.listControls = () => [...sweep.getScope().querySelectorAll(CONTROL_SELECTOR)].filter(sweep.isRendered);

  /** The rows of a <template> share a key, except for a row whose action Python has replaced. */
  sweep.getKey = (control) => {
    const { sweep: key = control.id || control.outerHTML.slice(0, 60), sweepAction, action = "" } = control.dataset;
    return action === sweepAction ? key : `${key} ${action}:${control.dataset.detail ?? ""}`;
  };

  /** Excludes a disabled control and the selected one of a group, because they have no effect. */
  const isOperable = (control) =>
    !control.matches(":disabled, [aria-disabled=true], [data-detail]:is([aria-pressed=true], [aria-selected=true])") &&
    !control.matches("[aria-current]:not([aria-current=false], [aria-current=date])");
  sweep.findControl = (key) => sweep.listControls().find((item) => sweep.getKey(item) === key && isOperable(item));

  /** Scrolls `element` into view, but only in the ancestors that a user can scroll. */
  sweep.scrollToElement = (element) => {
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(parent);
      if (!/auto|scroll/.test(overflowX + overflowY)) continue;
      const [inner, outer] = [element.getBoundingClientRect(), parent.getBoundingClientRect()];
      const top = /auto|scroll/.test(overflowY) ? (inner.top + inner.bottom - outer.top - outer.bottom) / 2 : 0;
      const left = /auto|scroll/.test(overflowX) ? (inner.left + inner.right - outer.left - outer.right) / 2 : 0;
      parent.scrollBy({ top, left, behavior: "instant" });
    }
  };

  sweep.finishAnimations = () => {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  };

  const runFrames = (frameCount) => skipFrames(() => frameCount-- <= 0);

  /** Runs pending frames and timers, and returns a description of the resulting view. */
  sweep.settlePage = async () => {
    await leaveFullscreen();
    await sweep.waitUntil(() => !document.querySelector("[data-downloading]"));
    const { screen, review } = melonDrop.state();
    if (screen === "loading") throw new Error("The page is still loading");
    // This dialog closes when its task completes, so no frame runs while it is open.
    if (document.querySelector("#ghost-preparation[open]")) runFrames(0);
    else runFrames(screen === "replay" && !review ? MAX_REPLAY_FRAME_COUNT : MAX_FRAME_COUNT);
    for (const action of [...scheduledActions]) {
      scheduledActions.delete(action);
      if (!UNFIRED_TIMERS.includes(action)) fireActionTimer(action);
    }
    // The share picture is rendered asynchronously, and its buttons are disabled until then.
    const pendingPicture = "dialog[open]:not([data-link-only]) img:not([src])";
    await sweep.waitUntil(() => !document.querySelector(pendingPicture) || void runFrames(1));
    await sweep.waitUntil(() => !isClipPending() || void runFrames(MAX_FRAME_COUNT));
    sweep.finishAnimations();
    const dialog = document.querySelector("dialog[open]");
    return {
      dialog_id: dialog?.id ?? "",
      is_prompt: dialog?.role === "alertdialog",
      screen: melonDrop.state().screen,
      text: [...(dialog?.querySelectorAll(VARIABLE_TEXT_SELECTOR) ?? [])].map((item) => item.textContent).join(),
      keys: [...new Set(sweep.listControls().filter(isOperable).map(sweep.getKey))],
    };
  };

  /** Serialises everything that counts as an effect. It excludes the focus and the prompt to enable audio. */
  const captureSnapshot = () => {
    const state = melonDrop.state(); // This also delivers the queued input.
    const scope = sweep.getScope();
    const elements = [...scope.querySelectorAll(":not(#waiting, canvas)")].filter(sweep.isRendered);
    const describeElement = (element) => [
      [...element.attributes].flatMap(({ name, value }) => (name === "data-waiting" ? [] : [name, value])),
      [...element.childNodes].map((node) => node.data),
      element.value,
      element.checked,
    ];
    const isFullscreen = document.fullscreenElement !== null;
    return stringify([state, scope.id, isFullscreen, elements.map(describeElement), sweep.externalCalls]);
  };

  let [target, baselineSnapshot] = [];

  /** Makes the control with `key` the target of the calls below, and returns its type and bounding box. */
  sweep.selectTarget = (key) => {
    target = sweep.findControl(key);
    sweep.scrollToElement(target);
    baselineSnapshot = captureSnapshot();
    const { x, y, width, height } = target.getBoundingClientRect();
    const isAtEnd = [...(target.options ?? [])].findLast((option) => !option.hidden)?.selected ?? false;
    return { type: target.readOnly ? "readonly" : target.type, x, y, width, height, is_at_end: isAtEnd };
  };
  sweep.recordBaseline = () => void (baselineSnapshot = captureSnapshot());
  // There is no baseline after a reload, whose effect is the `load` event.
  sweep.hasEffect = () => baselineSnapshot !== undefined && captureSnapshot() !== baselineSnapshot;
  sweep.isTargetFocused = () => document.activeElement === target;
  sweep.isPickerOpen = () => target.matches(":open");
  sweep.getSliderFraction = () => (target.value - target.min) / (target.max - target.min);

  /** Returns how many presses of Tab should focus the target. A video's controls are passed one at a time. */
  sweep.estimateTabCount = () => {
    const tabStops = [...sweep.getScope().querySelectorAll(`${CONTROL_SELECTOR}, [tabindex]`)].filter(
      (element) => element.tabIndex >= 0 && !element.disabled && sweep.isRendered(element),
    );
    const focusedIndex = tabStops.indexOf(document.activeElement);
    if (document.activeElement === target) return 0;
    if (document.activeElement instanceof HTMLVideoElement) {
      return document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING ? -1 : 1;
    }
    return focusedIndex < 0 || !tabStops.includes(target) ? 1 : tabStops.indexOf(target) - focusedIndex;
  };
}
