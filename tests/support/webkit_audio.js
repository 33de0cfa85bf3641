// A mock of WebKit's AudioContext on iOS. It starts only during a tap, a click or a key press,
// and not at the end of a drag. Once interrupted, it may never resume.
{
  let hasDragged = false;
  addEventListener("touchstart", () => (hasDragged = false), true);
  addEventListener("touchmove", () => (hasDragged = true), true);
  const isInUserGesture = () => {
    const { type, isTrusted } = window.event ?? {};
    return isTrusted && (type === "touchend" ? !hasDragged : ["mousedown", "click", "keydown"].includes(type));
  };

  window.AudioContext = class extends AudioContext {
    #state = "suspended";

    get state() {
      return this.#state;
    }

    async #setState(state) {
      await Promise.resolve();
      this.#state = state;
      this.dispatchEvent(new Event("statechange"));
    }

    resume() {
      if (this.#state !== "suspended" || !isInUserGesture()) return new Promise(() => {});
      super.resume();
      return this.#setState("running");
    }

    suspend = () => this.#setState("suspended");
    close = () => this.#setState("closed");
    interrupt = () => this.#setState("interrupted");
  };
}
