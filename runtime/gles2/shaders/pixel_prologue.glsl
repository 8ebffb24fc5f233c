#define PIXEL
precision SEG_PRECISE float;
uniform sampler2D MainTex;
uniform vec3 seg_Mode, seg_FromFragment[2];
#define love_PixelCoord vec2(dot(seg_FromFragment[0], vec3(gl_FragCoord.xy, 1.0)), dot(seg_FromFragment[1], vec3(gl_FragCoord.xy, 1.0)))
vec4 seg_straight(vec4 color, float is_enabled) {
  return vec4(color.rgb / mix(1.0, max(color.a, 0.002), is_enabled), color.a);
}
vec4 Texel(sampler2D image, vec2 uv) {
  return seg_straight(texture2D(image, uv), seg_Mode.y);
}
vec4 seg_slice(sampler2D slices, vec4 shape, vec2 uv, float index) {
  float row = floor((index + 0.5) / shape.w);
  vec2 grid_size = vec2(shape.w, floor(abs(shape.z) / shape.w + 0.5));
  return texture2D(slices, (vec2(index - row * shape.w, row) + uv) / grid_size);
}
vec4 Texel(VolumeImage volume, vec3 uvw) {
  vec3 size = abs(volume.shape.xyz), texel = clamp(uvw * size, vec3(0.5), size - 0.5);
  float z = volume.shape.z < 0.0 ? floor(texel.z) : texel.z - 0.5;
  vec4 lower_sample = seg_slice(volume.slices, volume.shape, texel.xy / size.xy, floor(z));
  vec4 upper_sample = seg_slice(volume.slices, volume.shape, texel.xy / size.xy, ceil(z));
  return seg_straight(mix(lower_sample, upper_sample, fract(z)), seg_Mode.y);
}
