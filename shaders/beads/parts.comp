// Stamps the parts that app/scenes/beads/parts.py lists, a work group to each. All are boxes with rounded corners,
// but for the pointed jaws and the rings. A peg is a box of no size.
layout(local_size_x = 64) in;

#include "stamp.glsl"

// A row for each: its centre and its direction; half its size, its rounding and its form; its pane's circle.
layout(rgba32f, binding = 0) uniform restrict readonly image2D parts;

const int PEG = 0, JAW = 1, BRASS = 3, CURVE = 4, RING = 6, PLAQUE = 7, SOCKET = 8;

float outside_wedge(vec2 place, vec2 halves) {
    vec2 from_tip = vec2(place.x + halves.x, abs(place.y)), edge = vec2(2.0 * halves.x, halves.y);
    float to_edge = length(from_tip - edge * clamp(dot(from_tip, edge) / dot(edge, edge), 0.0, 1.0));
    float to_back = length(vec2(from_tip.x - edge.x, max(from_tip.y - edge.y, 0.0)));
    bool within = from_tip.x < edge.x && from_tip.y * edge.x < from_tip.x * edge.y;
    return min(to_edge, to_back) * (within ? -1.0 : 1.0);
}

float outside_part(vec2 off, vec2 way, vec4 shape) {
    vec2 place = vec2(dot(off, way), dot(off, vec2(-way.y, way.x)));
    float outside = int(shape.w) == JAW ? outside_wedge(place, shape.xy) : outside_box(place, shape.xy);
    return (int(shape.w) == RING ? abs(length(off) - shape.x) : outside) - shape.z;
}

void main() {
    int part = int(gl_WorkGroupID.x);
    vec4 pose = imageLoad(parts, ivec2(0, part)), shape = imageLoad(parts, ivec2(1, part));
    vec4 clip = imageLoad(parts, ivec2(2, part));
    int form = int(shape.w);
    bool solid = form <= BRASS;
    float bevel = form == PEG ? 0.5 * shape.z : 0.22 * min(shape.x, shape.y) + shape.z, depth = solid ? bevel : 0.0;
    vec2 reach = abs(pose.zw) * shape.x + abs(pose.wz) * shape.y + shape.z + 1.5;
    ivec2 first = ivec2(max(max(pose.xy - reach, clip.xy - clip.z - 1.0), 0.0));
    ivec2 size = ivec2(min(min(pose.xy + reach + 1.8 * depth, clip.xy + clip.z + 1.0), picture_size)) - first + 1;
    int index = int(gl_LocalInvocationID.x), area = max(size.x, 0) * max(size.y, 0);
    if (index >= area) return;
    do {
        int row = int((float(index) + 0.5) / float(size.x));
        ivec2 pixel = first + ivec2(index - row * size.x, row);
        vec2 off = vec2(pixel) + 0.5 - pose.xy;
        float seen = cover_of(distance(vec2(pixel) + 0.5, clip.xy) - clip.z);
        float outside = outside_part(off, pose.zw, shape), cover = cover_of(outside) * seen;
        // One more sample, towards the lamp, gives both the slope of the bevel and the shadow.
        float stride = max(0.9 * depth, 0.5), sunward = outside_part(off + LAMP * stride, pose.zw, shape);
        float facing = clamp((sunward - outside) / stride, -1.0, 1.0) * smoothstep(-1.2 * bevel, -0.4 * bevel, outside);
        float shadow = solid ? soft(sunward, stride) * seen : 0.0;

        vec3 ground = under(pixel) * (1.0 - mix(0.6, 0.3, daylight) * shadow);
        vec3 colour = polished(form == BRASS ? brass() : steel() * (form == PEG ? 0.86 : 1.0), facing + 0.1);
        int kind = form == JAW || form == BRASS ? PART + 15 : PART;
        if (!solid) {
            colour = form == PLAQUE ? mix(ground, panel, 0.92) : form == CURVE ? text : mix(ground, second, 0.62);
            if (form == SOCKET) colour = mix(ground, steel(), 0.16);
            kind = form == CURVE || form == PLAQUE ? GLASS : form == RING ? GLASS - 16 : LEADER;
        }
        bool shows = cover > (kind == GLASS ? 0.2 : 0.0);
        if (shows || shadow > 0.0) stamp(pixel, shows ? kind : PART_SHADOW, shows ? cover : shadow, mix(ground, colour, cover));
        index += 64;
    } while (index < area);
}
