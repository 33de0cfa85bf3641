"""Benchmark of a fall at several refresh rates: the count and spacing of the pictures, from canvas pixels."""

from itertools import pairwise

from tests.tools.bench.comparison import open_fresh_driver

REFRESH_RATES = (60, 90, 120, 144)
FRAME_COUNT = 60
DROP_X, AIM_X = 60, 380  # far apart, so that the bird and the aim guide are clear of the falling fruit

# Replaces requestAnimationFrame. `runFrame` runs the pending callbacks with an emulated timestamp.
EMULATE_FRAMES_SCRIPT = """async () => {
    const nativeRequestFrame = requestAnimationFrame;
    const callbacks = [];
    window.requestAnimationFrame = (callback) => callbacks.push(callback);
    let timeMs = await new Promise(nativeRequestFrame);
    window.runFrame = (hz) => {
        timeMs += 1000 / hz;
        for (const callback of callbacks.splice(0)) callback(timeMs);
    };
}"""

# Returns a hash of each frame's left third, and the alpha-weighted mean row of that third between the danger
# line and the floor. The row is null unless the fruit is entirely inside that region.
CAPTURE_FRAMES_SCRIPT = """([hz, frameCount]) => {
    const [width, height] = [Math.floor(canvas.width / 3), canvas.height];
    const context = new OffscreenCanvas(width, height).getContext("2d", {willReadFrequently: true});
    const [topRow, bottomRow] = [0.2, 0.92].map((fraction) => Math.round(fraction * height));
    return Array.from({length: frameCount}, () => {
        runFrame(hz);
        context.clearRect(0, 0, width, height);
        context.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
        let [hash, alphaSum, rowSum, isClipped] = [0, 0, 0, false];
        pixels.forEach((pixel, index) => {
            hash = (Math.imul(hash, 16777619) ^ pixel) + (hash >>> 15) | 0;
            const [row, alpha] = [Math.floor(index / width), pixel >>> 24];
            if (!alpha || row < topRow || row > bottomRow) return;
            isClipped ||= row === topRow || row === bottomRow;
            alphaSum += alpha;
            rowSum += alpha * row;
        });
        return {hash, row: alphaSum && !isClipped ? rowSum / alphaSum : null};
    });
}"""


def compute_spacing_error(rows):
    """Return the largest relative difference between a step of `rows` and the mean of the adjacent steps."""
    steps = [after - before for before, after in pairwise(rows)]
    return max(
        abs(3 * step / (before + step + after) - 1)
        for before, step, after in zip(steps, steps[1:], steps[2:], strict=False)
    )


def measure_smoothness(browser, site_url, _rng):
    for hz in REFRESH_RATES:
        with open_fresh_driver(browser, site_url) as driver:
            driver.open_page("?seed=1")
            driver.page.evaluate(EMULATE_FRAMES_SCRIPT)
            drop_point, aim_point = driver.get_page_point(DROP_X), driver.get_page_point(AIM_X)
            driver.page.mouse.move(*drop_point)
            driver.page.evaluate("(hz) => { for (let index = 0; index < 200; index++) runFrame(hz); }", hz)
            driver.page.mouse.click(*drop_point)
            driver.page.mouse.move(*aim_point)
            frames = driver.page.evaluate(CAPTURE_FRAMES_SCRIPT, [hz, FRAME_COUNT])
        picture_count = len({frame["hash"] for frame in frames})
        spacing_error = compute_spacing_error([frame["row"] for frame in frames if frame["row"] is not None])
        yield (
            f"{FRAME_COUNT} frames of a fall at {hz} Hz",
            f"{picture_count} distinct pictures, evenly spaced to within {spacing_error:.1%}",
        )


PARTS = {"smoothness": measure_smoothness}
