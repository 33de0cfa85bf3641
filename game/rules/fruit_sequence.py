"""The seeded fruit sequence.

Each tier is a hash of the seed and the sequence index, so there is no generator state to save. A link must
give the same sequence in every release, so the output of `get_tier_at_index` must never change.
"""

SEED_LIMIT = 2**53  # exclusive; smaller integers are exact in a JSON parser that uses doubles
_UINT64_MASK = 2**64 - 1


def _mix_bits(value: int) -> int:
    """Apply the SplitMix64 output function to `value`."""
    value = (value + 0x9E3779B97F4A7C15) & _UINT64_MASK
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & _UINT64_MASK
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & _UINT64_MASK
    return value ^ value >> 31


def _hash_index(seed: int, index: int) -> int:
    return _mix_bits(_mix_bits(seed) + index)


def get_tier_at_index(seed: int, index: int, tier_count: int) -> int:
    return _hash_index(seed, index) % tier_count


def get_jitter_at_index(seed: int, index: int) -> float:
    """Return the x jitter of the drop at `index`, in [-0.5, 0.5)."""
    return (_hash_index(seed, index) >> 40) / 2**24 - 0.5


def get_random_fraction(seed: int, index: int) -> float:
    """Return a deterministic value from 0 to 1 for the AI, independent of the fruit sequence."""
    return _hash_index(seed + SEED_LIMIT, index) / 2**64
