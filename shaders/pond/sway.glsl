// Within a few per cent of a sine, for a quarter of the work. The angles are in turns.
vec4 sway(vec4 turns) {
    vec4 part = fract(turns) - 0.5;
    return 16.0 * part * (abs(part) - 0.5);
}
