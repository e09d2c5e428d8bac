// Pebbles and boulders, for scenery.frag.

// A pebble or none for each square of a grid `size` wide, over `below`. The alpha is their height.
vec4 pebbles(vec4 below, vec2 place, float size, float plenty, float grain, uint salt) {
    place /= size;
    for (int i = 0; i < 4; i++) {
        vec2 square = floor(place - 0.5) + vec2(i & 1, i >> 1);
        vec4 form = chances(square, salt), look = fract(form.wzxy * vec4(13.7, 29.3, 17.9, 23.1) + form);
        float presence = smoothstep(form.w - 0.04, form.w, plenty), radius = 0.3 + 0.24 * form.z;
        vec2 offset = (place - square - 0.25 - 0.5 * form.xy) / radius, axis = normalize(look.xy - 0.499);
        offset += axis * dot(offset, axis) * (0.1 + 0.5 * look.z);
        float far = length(offset), dome = sqrt(max(1.0 - far * far, 0.0));
        below.rgb *= 1.0 - 0.5 * presence * (1.0 - smoothstep(0.75, 1.2, length(offset + 0.25 * SUN.xy)));

        vec3 colour = mix(vec3(0.56, 0.59, 0.62), vec3(0.8, 0.62, 0.42), look.w * look.w);
        colour = mix(colour * (0.62 + 0.6 * look.x), vec3(0.93, 0.9, 0.82), step(0.9, look.y));
        float light = max(dot(normalize(vec3(0.8 * offset, dome + 0.1)), SUN), 0.0);
        colour *= (0.52 + 0.62 * light) * (0.94 + 0.12 * grain);
        float opacity = presence * inside((1.0 - far) * radius * size * 0.8);
        below = mix(below, vec4(colour, dome * min(size / 9.0, 1.0)), opacity);
    }
    return below;
}

// Gravel, then ever larger and fewer stones.
vec4 shingle(vec2 place, vec3 sand, float plenty, float grain) {
    vec4 result = vec4(sand, 0.0);
    float size = 4.2;
    for (uint layer = 0u; layer < 4u; layer++) {
        result = pebbles(result, place + 3.7, size, min(plenty, 1.3) * (0.95 - 0.27 * float(layer)), grain, layer + 2u);
        size *= 1.62;
    }
    return result;
}

float boulder_height(vec2 place) {
    vec4 mass = masses_at(place), crags = noise(place / 13.0), pits = noise(place / 3.6);
    return 7.0 * mass.z + 24.0 * mass.w + 4.0 * crags.x - 3.0 * abs(crags.y - 0.5) + 0.7 * pits.x;
}

vec3 boulder(vec2 place, vec4 patchy, vec4 fine) {
    vec2 rise = vec2(boulder_height(place + vec2(0.8, -0.4)), boulder_height(place + vec2(-0.4, 0.8)));
    rise = (rise - boulder_height(place - 0.4)) / 1.2;
    vec3 normal = normalize(vec3(-rise + 0.25 * (fine.zw - 0.5), 1.0));
    vec3 colour = mix(vec3(0.56, 0.56, 0.57), vec3(0.68, 0.61, 0.52), patchy.x) * (0.9 + 0.2 * fine.x);
    float moss = smoothstep(0.8, 0.98, patchy.z + 0.3 * noise(place / 3.0).z + 0.2 * fine.y - 0.12);
    colour = mix(colour, vec3(0.33, 0.47, 0.16) * (0.75 + 0.5 * fine.y), 0.85 * moss);
    vec3 light = vec3(0.3, 0.34, 0.4) + vec3(0.92, 0.86, 0.76) * max(dot(normal, SUN), 0.0);
    return colour * light * mix(0.55, 1.0, smoothstep(0.52, 0.72, masses_at(place).z));
}
