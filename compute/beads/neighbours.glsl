// A walk through the other beads of nine cells. The lists wait in a queue and one loop takes them all, since threads
// that run together would otherwise wait for the longest list in each cell.
#include "cells.glsl"

const int MOST_NEIGHBOURS = 200;

struct Walk {
    int link;  // the next bead's slot, plus 1
    ivec4 soon, later;
    int own_link, own_next;
    int left;  // no heap is dense enough to use this up; it only bounds the work
};

void queue(inout Walk walk, ivec2 cell, bool in_reach) {
    int link = link_in(imageLoad(heads, cell).x, stamp);
    link = link == walk.own_link ? walk.own_next : link;
    bool any_there = in_reach && link != 0;
    walk.later = any_there ? ivec4(walk.soon.w, walk.later.xyz) : walk.later;
    walk.soon = any_there ? ivec4(walk.link, walk.soon.xyz) : walk.soon;
    walk.link = any_there ? link : walk.link;
}

Walk walk_round(int slot, Bead bead) {
    Walk walk = Walk(0, ivec4(0), ivec4(0), slot + 1, bead.next, MOST_NEIGHBOURS);
    ivec2 cell = bead.at >> 15, before = bead.at & (ONE - 1), after = ONE - 1 - before;
    before *= before;
    after *= after;
    queue(walk, cell + ivec2(-1, -1), before.x + before.y < ONE * ONE);
    queue(walk, cell + ivec2(0, -1), true);
    queue(walk, cell + ivec2(1, -1), after.x + before.y < ONE * ONE);
    queue(walk, cell + ivec2(-1, 0), true);
    queue(walk, cell, true);
    queue(walk, cell + ivec2(1, 0), true);
    queue(walk, cell + ivec2(-1, 1), before.x + after.y < ONE * ONE);
    queue(walk, cell + ivec2(0, 1), true);
    queue(walk, cell + ivec2(1, 1), after.x + after.y < ONE * ONE);
    return walk;
}

// Moves on from `met`, the bead at `walk.link`, and says whether there is another.
bool go_on(inout Walk walk, Bead met) {
    int link = met.next == walk.own_link ? walk.own_next : met.next;
    bool ended = link == 0;
    walk.link = ended ? walk.soon.x : link;
    walk.soon = ended ? ivec4(walk.soon.yzw, walk.later.x) : walk.soon;
    walk.later = ended ? ivec4(walk.later.yzw, 0) : walk.later;
    walk.left--;
    return walk.link != 0 && walk.left > 0;
}

// One less the square of the `gap` to the bead at `walk.link`, in fix15. It is 0 unless they touch.
int squeeze(Walk walk, ivec2 gap) {
    ivec2 size = min(abs(gap), ONE);
    return walk.link == 0 ? 0 : max(ONE * ONE - size.x * size.x - size.y * size.y, 0) >> 15;
}
