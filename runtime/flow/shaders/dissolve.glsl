// The threshold of the dissolve transition: noise in cells of 2 x 2 units.
#define SOFTNESS 0.1

number hashCell(vec2 cell) {
  vec2 seed = fract(cell * vec2(0.2317, 0.3719));
  seed += dot(seed, seed.yx + 17.3);
  return fract(seed.x * seed.y);
}

number getThreshold(vec2 uv, vec2 size) {
  return hashCell(floor(uv * size / 2.0));
}
