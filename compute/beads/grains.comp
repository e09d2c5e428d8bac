// A substep of beads that heap up among fixed walls and pegs.
#include "finish.glsl"
#include "contacts.glsl"

void main() {
    int slot = own_slot();
    if (slot >= count) return;
    Bead bead = bead_in(slot);
    int load = 0;
    ivec2 velocity = bounded(bead.velocity + pushes(slot, bead, load) + outside_forces(bead));

    ivec2 walls = walls_near(bead.at), entries = walls;
    bool hit = false;
    if (walls.x < walls.y) do {
        velocity = off_wall(velocity, bead.velocity, clearance(entries, bead.at), load, hit);
    } while (++entries.x < entries.y);

    velocity = rubbed(velocity, load);
    if (hit && wedged(walls, bead.at, velocity)) velocity = ivec2(0);
    finish(slot, bead, velocity, true, hit);
}
