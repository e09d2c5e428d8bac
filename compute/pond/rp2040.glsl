// The original's update: every product is a shift that floors. Its two damping factors differ, so a grid much larger
// than its own blows up.
ivec4 next_height(ivec4 now, ivec4 before, ivec4 around, ivec4 medium) {
    ivec4 sum = ((around - 4 * now) >> 3) + 2 * now - (before - (before >> 12));
    return (sum - (sum >> 13)) * sign(medium);
}
