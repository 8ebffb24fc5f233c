// Color grading with a 16 x 16 x 16 lookup table.
extern VolumeImage grade;

// Channel values 0 and 1 map to the centers of the first and last texels.
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screenPosition) {
  vec4 pixel = Texel(image, uv);
  return vec4(Texel(grade, (pixel.rgb * 15.0 + 0.5) / 16.0).rgb, pixel.a) * color;
}
