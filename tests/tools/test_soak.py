"""How the soak tool's `find_violations` judges a series of memory samples."""

import pytest

from tests.tools.soak import ALLOWED_GROWTH, COLUMN_HEADINGS, MAX_WASM_BYTES, MemorySample, find_violations

STEADY_SAMPLE = MemorySample(
    wasm_bytes=10_000_000,
    malloc_bytes=9_000_000,
    object_count=30_000,
    heap_bytes=5_000_000,
    node_count=900,
    listener_count=60,
)


def test_warm_up_growth_and_single_spike_are_not_violations():
    samples = (
        [MemorySample(0, 0, 0, 0, 0, 0)] * 4
        + [STEADY_SAMPLE] * 7
        + [STEADY_SAMPLE._replace(heap_bytes=50_000_000)]
    )
    assert find_violations(samples) == []


@pytest.mark.parametrize("field_name", MemorySample._fields)
def test_steady_growth_is_reported_with_its_column_heading(field_name):
    step = getattr(ALLOWED_GROWTH, field_name) // 3 + 1
    samples = [
        STEADY_SAMPLE._replace(**{field_name: getattr(STEADY_SAMPLE, field_name) + step * index})
        for index in range(12)
    ]
    [violation] = find_violations(samples)
    assert violation.startswith(getattr(COLUMN_HEADINGS, field_name))


def test_constant_wasm_memory_over_limit_is_reported():
    assert find_violations([STEADY_SAMPLE._replace(wasm_bytes=MAX_WASM_BYTES + 1)] * 12) == [
        "WebAssembly memory exceeded 20 MB."
    ]
