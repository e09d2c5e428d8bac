// Lilies and grass, for scenery.frag.

struct Pad {
    vec2 offset;   // from its middle
    float radius;  // 0 where there is none
    vec4 traits;
};

// Each keeps to its own square, and they gather near the shore.
Pad pad_at(vec2 place) {
    const float APART = 28.0;
    const mat2 TURN = mat2(0.85, 0.527, -0.527, 0.85);
    vec2 turned = TURN * place, skewed = turned + vec2(0.5 * APART * floor(turned.y / APART), 0.0);
    vec2 square = floor(skewed / APART);
    vec4 traits = chances(square, 7u);
    float radius = 6.0 + 6.0 * traits.z;
    vec2 offset = (skewed - square * APART - mix(vec2(radius + 2.0), vec2(APART - radius - 2.0), traits.xy)) * TURN;
    vec2 middle = round(place - offset + 0.01);
    vec4 there = masses_at(middle);
    bool grows = there.x < 0.03 && there.y > 0.03 && noise(middle / 70.0 + 3.0).x > 0.42;
    return Pad(offset, grows ? radius : 0.0, traits);
}

float lily_shadow(vec2 place) {
    Pad pad = pad_at(place);
    return pad.radius > 0.0 ? smoothstep(-2.0, 2.5, pad.radius - length(pad.offset)) : 0.0;
}

// Premultiplied.
vec4 lily(vec2 place) {
    Pad pad = pad_at(place);
    if (pad.radius == 0.0) return vec4(0.0);
    float far = length(pad.offset), share = far / pad.radius;
    float angle = (fract(atan(pad.offset.y, pad.offset.x + 1e-4) / 6.2832 + pad.traits.x * 7.0) - 0.5) * 6.2832;
    float rim = pad.radius * (0.98 + 0.02 * cos(7.0 * angle)) - far, notch = (abs(angle) - 0.17) * far;
    float vein = (1.0 - smoothstep(0.0, 0.3 + 0.5 / unit, abs(sin(6.5 * angle)) * far / 6.5)) * (1.0 - share);
    vec3 leaf = mix(vec3(0.2, 0.46, 0.16), vec3(0.44, 0.62, 0.2), 0.7 * pad.traits.y + 0.3 * share) + 0.13 * vein;
    leaf *= 1.0 + dot(pad.offset / pad.radius, SUN.xy) * mix(-0.16, 0.5, smoothstep(0.8, 0.97, share));
    vec4 result = lay(vec4(0.0), vec3(0.0, 0.08, 0.08), 0.35 * smoothstep(-1.3, 0.3, min(rim, notch)));
    result = lay(result, leaf, inside(min(rim, notch)));
    if (pad.traits.w < 0.74) return result;

    result.rgb *= 0.55 + 0.45 * smoothstep(3.5, 7.0, length(pad.offset + 2.0 * SUN.xy));
    vec3 tip = pad.traits.y > 0.35 ? vec3(0.97, 0.5, 0.7) : vec3(0.96, 0.92, 0.9);
    for (int ring = 0; ring < 3; ring++) {
        float reach = 7.0 - 1.6 * float(ring), aside = 2.0 * abs(fract(angle * 8.0 / 6.2832 + 0.5 * float(ring)) - 0.5);
        float depth = reach * (1.0 - 0.42 * aside * (0.5 + 0.5 * aside)) - far;
        result.rgb *= 1.0 - 0.2 * smoothstep(-0.9, 0.0, depth);
        vec3 petal = mix(vec3(1.0, 0.96, 0.96), tip, far / reach * (1.0 - 0.2 * float(ring)));
        result = lay(result, petal * (1.0 - 0.08 * aside), inside(0.7 * depth));
    }
    return lay(result, vec3(1.0, 0.78, 0.2) * (1.0 - 0.08 * far), inside(1.5 - far));
}

// Layers of blades, each lighter than the one beneath, that thin out where the ground is not `lush`.
vec3 grass(vec2 place, vec3 below, float lush, float dryness) {
    if (lush == 0.0) return below;
    vec3 green = mix(vec3(0.13, 0.36, 0.15), vec3(0.46, 0.6, 0.2), 0.12 + 0.5 * dryness);
    below = mix(below, 0.5 * green, smoothstep(0.3, 0.9, lush));
    for (uint layer = 0u; layer < 10u; layer++) {
        float turn = -0.5 + 1.7 * fract(0.618 * float(layer));
        vec2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * place / vec2(2.6, 9.0);
        turned.y += chances(vec2(floor(turned.x), 0.0), layer).x;
        vec4 traits = chances(floor(turned), layer + 20u);
        vec2 within = fract(turned);
        float middle = 0.5 + (traits.x - 0.5) * (1.0 - within.y) * (1.0 - within.y) * 0.8;
        float blade = inside(0.55 * sqrt(within.y) - 2.6 * abs(within.x - middle) - 0.1);
        blade *= 1.0 - smoothstep(0.7, 1.0, within.y);
        vec3 colour = green * (0.6 + 0.04 * float(layer) + 0.3 * traits.y) * (1.2 - 0.45 * within.y);
        below = mix(below, colour, blade * smoothstep(traits.w, traits.w + 0.1, 1.1 * lush));
    }
    return below;
}
