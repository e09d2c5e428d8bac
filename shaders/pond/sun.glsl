// Toward the sun, which stands at the top left.
const vec3 SUN = vec3(-0.45, -0.6, 0.66);
