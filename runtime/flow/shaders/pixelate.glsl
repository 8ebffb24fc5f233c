// The pixelate transition. The block size peaks when `progress` is 0.5.
extern number progress;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec2 size = love_ScreenSize.xy;
  number blockPixels = max(size.x, size.y) / 20.0 * (1.0 - abs(2.0 * progress - 1.0));
  vec2 blockSize = max(blockPixels, 0.01) / size;
  return Texel(image, (floor((uv - 0.5) / blockSize) + 0.5) * blockSize + 0.5) * color;
}
