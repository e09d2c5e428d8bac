// Randomness that is the same on every driver. `compute/hashing.py` is the host's side of it.

// A 32-bit bijection of xor-shifts and odd multipliers (the "lowbias32" constants).
uint hash(uint value) {
    value = (value ^ (value >> 16)) * 0x7feb352du;
    value = (value ^ (value >> 15)) * 0x846ca68bu;
    return value ^ (value >> 16);
}
