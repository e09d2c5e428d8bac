// A walk through the other beads of nine cells. The lists wait in a queue and one loop takes them all, since threads
// that run together would otherwise wait for the longest list in each cell.
//
// With WALKS at 3, each column of cells has a walk of its own. That is for llvmpipe, where three independent beads in
// each turn of the loop fill the processor's pipelines.
#include "cells.glsl"

#ifndef WALKS
#define WALKS 1
#endif
const int CELLS = 9 / WALKS, MOST_NEIGHBOURS = 200;

struct Walk {
    int link;  // the next bead's slot, plus 1
    int waiting[CELLS - 1];
    int own_link, own_next;
    int left;  // no heap is dense enough to use this up; it only bounds the work
};

int past_itself(Walk walk, int link) { return link == walk.own_link ? walk.own_next : link; }

void queue(inout Walk walk, int link) {
    for (int i = CELLS - 2; i > 0; i--) walk.waiting[i] = link != 0 ? walk.waiting[i - 1] : walk.waiting[i];
    walk.waiting[0] = link != 0 ? walk.link : walk.waiting[0];
    walk.link = link != 0 ? link : walk.link;
}

// `which` counts the WALKS from 0.
Walk walk_round(int slot, Bead bead, int which) {
    Walk walk;
    walk.link = 0;
    for (int i = 0; i < CELLS - 1; i++) walk.waiting[i] = 0;
    walk.own_link = slot + 1;
    walk.own_next = bead.next;
    walk.left = MOST_NEIGHBOURS;
    ivec2 before = bead.at & (ONE - 1), after = ONE - 1 - before;
    for (int i = 0; i < CELLS; i++) {
        int number = which + i * WALKS;
        ivec2 side = ivec2(number % 3, number / 3) - 1;
        ivec2 corner = ivec2(side.x < 0 ? before.x : after.x, side.y < 0 ? before.y : after.y);
        bool in_reach = side.x * side.y == 0 || corner.x * corner.x + corner.y * corner.y < ONE * ONE;
        int link = link_in(imageLoad(heads, (bead.at >> 15) + side).x, stamp);
        queue(walk, side == ivec2(0) ? past_itself(walk, link) : in_reach ? link : 0);
    }
    return walk;
}

// Moves on from `met`, the bead at `walk.link`, and says whether there is another.
bool go_on(inout Walk walk, Bead met) {
    int link = past_itself(walk, met.next);
    bool ended = link == 0;
    walk.link = ended ? walk.waiting[0] : link;
    for (int i = 0; i < CELLS - 2; i++) walk.waiting[i] = ended ? walk.waiting[i + 1] : walk.waiting[i];
    walk.waiting[CELLS - 2] = ended ? 0 : walk.waiting[CELLS - 2];
    walk.left--;
    return walk.link != 0 && walk.left > 0;
}

// One less the square of the `gap` to the bead at `walk.link`, in fix15. It is 0 unless they touch.
int squeeze(Walk walk, ivec2 gap) {
    ivec2 size = min(abs(gap), ONE);
    return walk.link == 0 ? 0 : max(ONE * ONE - size.x * size.x - size.y * size.y, 0) >> 15;
}
